package dev.laurel.log.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The header on the unlocks and notices of a player who has come back after an erase: that erase's
 * sequence number, in digits. It tells them from those of the player's earlier life.
 */
public final class EraseHeader {
  private static final String HEADER = "laurel.life";

  private EraseHeader() {}

  public static Header after(int erase) {
    return new RecordHeader(HEADER, Integer.toString(erase).getBytes(UTF_8));
  }

  public static int in(Headers headers) {
    Header header = headers.lastHeader(HEADER);
    return header == null ? 0 : Integer.parseInt(new String(header.value(), UTF_8));
  }
}
