package dev.laurel.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.Reason;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.Reject;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A record of the rejects topic.
 *
 * @param counted whether the event counted all the same
 * @param offset where the event lies in that partition of the events topic
 */
public record Rejected(
    Instant receipt,
    Reason reason,
    String detail,
    boolean counted,
    @Nullable String player,
    @Nullable String event,
    @Nullable String type,
    int partition,
    long offset,
    String original) {

  static Rejected of(Reject reject) {
    return new Rejected(
        reject.getReceipt(),
        Reason.valueOf(reject.getReason().name()),
        reject.getDetail(),
        reject.getCounted(),
        reject.getPlayer(),
        reject.getEvent(),
        reject.getType(),
        reject.getPartition(),
        reject.getOffset(),
        readable(reject.getOriginal()));
  }

  /** The start of a record as text or, if it is Avro, {@code base64:} and its bytes. */
  public static String readable(ByteBuffer original) {
    var bytes = new byte[original.remaining()];
    original.duplicate().get(bytes);
    return Encoding.isSingleObject(bytes) || Encoding.isRegistered(bytes)
        ? "base64:" + Base64.getEncoder().encodeToString(bytes)
        : new String(bytes, UTF_8);
  }
}
