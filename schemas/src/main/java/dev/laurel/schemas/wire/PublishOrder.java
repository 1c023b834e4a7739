package dev.laurel.schemas.wire;

import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The header that merges a partition's unlocks and reversals into the order in which they were
 * published. Timestamps cannot: they tie, and the next instance's clock may be behind. Where a
 * reversal and an unlock have the same, the reversal came first.
 *
 * @param offset how far the events partition had been folded
 * @param reversals how many the task had published since it started, this one included
 */
public record PublishOrder(long offset, long reversals) {
  /** That of a record with no such header, as release 0.1.0 wrote them. */
  public static final PublishOrder FIRST = new PublishOrder(-1, 0);

  private static final String HEADER = "laurel.order";
  private static final int BYTES = 2 * Long.BYTES;

  /** Reads it from a record's headers. */
  public static PublishOrder in(Headers headers) {
    Header header = headers.lastHeader(HEADER);
    if (header == null || header.value() == null || header.value().length != BYTES) {
      return FIRST;
    }
    ByteBuffer bytes = ByteBuffer.wrap(header.value());
    return new PublishOrder(bytes.getLong(), bytes.getLong());
  }

  /** Both numbers, each as eight bytes, big-endian. */
  public Header header() {
    return new RecordHeader(
        HEADER, ByteBuffer.allocate(BYTES).putLong(offset).putLong(reversals).array());
  }

  /** Whether this is the lesser of the two. */
  public boolean isBefore(PublishOrder other) {
    return offset != other.offset ? offset < other.offset : reversals < other.reversals;
  }
}
