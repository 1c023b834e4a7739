package dev.laurel.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The row that a record was made of. It travels in a header, so that rows which lead to nothing
 * need not be remembered.
 *
 * @param row its place among all the rows
 * @param where its file and line
 */
record RowOrigin(long row, String where) {
  private static final String HEADER = "row";

  /** That of the ordered stage's results, which come after every row. */
  static final RowOrigin AFTERWARDS = new RowOrigin(Long.MAX_VALUE, "");

  static RowOrigin of(Headers headers) {
    Header header = headers.lastHeader(HEADER);
    if (header == null) {
      return AFTERWARDS;
    }
    byte[] value = header.value();
    return new RowOrigin(
        ByteBuffer.wrap(value).getLong(),
        new String(value, Long.BYTES, value.length - Long.BYTES, UTF_8));
  }

  Header header() {
    byte[] text = where.getBytes(UTF_8);
    return new RecordHeader(
        HEADER, ByteBuffer.allocate(Long.BYTES + text.length).putLong(row).put(text).array());
  }
}
