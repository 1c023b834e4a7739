package dev.laurel.log.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.state.StateException;
import dev.laurel.engine.stored.Stored;
import dev.laurel.schemas.wire.Hmac;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * How far a partition's oldest backfill had come when a later deploy met it. A recovery takes it
 * just as far, and so pays no more of a deploy that was rolled back. It names no offset, which a
 * mirror would change, and lies in the events topic as a signed header on a {@link Heartbeat}.
 *
 * @param command that of the pointer which brought the later deploy
 * @param catalogVersion the backfill's
 * @param receipt it had read nothing that was appended later
 * @param next the digest of the first event that it had not read, if that is no later; else empty
 */
public record BackfillStop(
    @Stored("partition") int partition,
    @Stored("command") int command,
    @Stored("catalogVersion") int catalogVersion,
    @Stored("receipt") long receipt,
    @Stored("next") String next) {
  private static final String HEADER = "laurel.backfill";
  private static final byte VERSION = 1;
  private static final int SIGNATURE_BYTES = 32;

  /** The signature, then a version and the fields. */
  public Header seal(String signingKey) {
    byte[] digest = next.getBytes(UTF_8);
    var body = ByteBuffer.allocate(1 + 3 * Integer.BYTES + Long.BYTES + digest.length).put(VERSION);
    body.putInt(partition).putInt(command).putInt(catalogVersion).putLong(receipt).put(digest);
    var sealed = ByteBuffer.allocate(SIGNATURE_BYTES + body.capacity());
    sealed.put(signature(signingKey, body.array())).put(body.array());
    return new RecordHeader(HEADER, sealed.array());
  }

  /** Null unless the record has one that this key signed. */
  public static @Nullable BackfillStop in(Headers headers, String signingKey) {
    Header header = headers.lastHeader(HEADER);
    byte[] sealed = header == null ? null : header.value();
    if (sealed == null || sealed.length <= SIGNATURE_BYTES) {
      return null;
    }
    byte[] body = Arrays.copyOfRange(sealed, SIGNATURE_BYTES, sealed.length);
    if (!MessageDigest.isEqual(
        signature(signingKey, body), Arrays.copyOf(sealed, SIGNATURE_BYTES))) {
      return null;
    }
    var in = ByteBuffer.wrap(body);
    if (in.get() != VERSION) {
      throw StateException.laterFormat(body[0], VERSION);
    }
    return new BackfillStop(
        in.getInt(), in.getInt(), in.getInt(), in.getLong(), UTF_8.decode(in).toString());
  }

  private static byte[] signature(String signingKey, byte[] body) {
    return Hmac.keyed(Hmac.derive(signingKey, HEADER)).doFinal(body);
  }
}
