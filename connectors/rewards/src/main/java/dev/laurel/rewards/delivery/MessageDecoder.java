package dev.laurel.rewards.delivery;

import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.UnlockSerde;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Reads unlocks and notices, in whatever encoding the serdes know. */
public final class MessageDecoder {
  private final UnlockSerde unlocks = new UnlockSerde();
  private final NoticeSerde notices = new NoticeSerde();

  /** Takes Kafka settings, of which it reads those for a schema registry. */
  public MessageDecoder(Map<String, ?> settings) {
    unlocks.configure(settings, false);
    notices.configure(settings, false);
  }

  Object decode(boolean notice, byte[] value) {
    return notice ? notices.decode(value) : unlocks.decode(value);
  }

  /** Returns the unlock or notice, or null if the bytes are neither. */
  public @Nullable Object decodeIfReadable(boolean notice, byte[] value) {
    try {
      return decode(notice, value);
    } catch (SerializationException unreadable) {
      return null;
    }
  }
}
