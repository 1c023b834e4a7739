package dev.laurel.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The header on what is published about a player who has come back after an erase: that erase's
 * sequence number, in digits. It tells those records from the ones of the player's earlier life.
 */
public final class EraseHeader {
  private static final String LIFE = "laurel.life";
  private static final String ERASE = "laurel.erase";

  private EraseHeader() {}

  /** For a record that follows this erase. */
  public static Header after(int erase) {
    return new RecordHeader(LIFE, Integer.toString(erase).getBytes(UTF_8));
  }

  /** For the announcement of this erase, which a reader can then find without decoding. */
  public static List<Header> announcing(int erase) {
    return List.of(after(erase), new RecordHeader(ERASE, new byte[0]));
  }

  /** The last erase before the record, or 0. A header that is not Laurel's counts as none. */
  public static int in(Headers headers) {
    Header header = headers.lastHeader(LIFE);
    try {
      return header == null || header.value() == null
          ? 0
          : Integer.parseInt(new String(header.value(), UTF_8));
    } catch (NumberFormatException foreign) {
      return 0;
    }
  }

  static boolean announces(Headers headers) {
    return headers.lastHeader(ERASE) != null;
  }
}
