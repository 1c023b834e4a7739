package dev.laurel.log.wire;

import dev.laurel.schemas.Topics;
import java.nio.ByteBuffer;

/**
 * The internal topic from the player stage to the ordered stage, which is also that one's journal.
 * A value is a batch of the engine's; an empty one only wakes the task.
 */
public final class ContributionsTopic {
  public static final byte[] WAKE_UP = {};

  private ContributionsTopic() {}

  public static String topic(Topics topics) {
    return InternalNames.group(topics.game()) + "-contributions";
  }

  public static byte[] key(int partition) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(partition).array();
  }

  public static int partition(byte[] key) {
    return ByteBuffer.wrap(key).getInt();
  }
}
