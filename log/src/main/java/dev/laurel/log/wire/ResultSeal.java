package dev.laurel.log.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.engine.state.StateException;
import dev.laurel.schemas.wire.Hmac;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * Results of the ordered stage as records of the events topic, which any game server can write to.
 * The value is an event that other readers skip by its type. The result is in a header: a version,
 * an HMAC of the rest, the import id and the result's bytes. For one thread.
 */
public final class ResultSeal {
  public static final String NAME = "laurel.result";

  private static final byte VERSION = 1;
  private static final int SIGNATURE_BYTES = 16;
  private static final int SIGNED_FROM = 1 + SIGNATURE_BYTES;
  private static final int RESULT_FROM = SIGNED_FROM + Long.BYTES;

  private final String game;
  private final Mac mac;

  public ResultSeal(String game, String signingKey) {
    this.game = game;
    mac = Hmac.keyed(signingKey.getBytes(UTF_8));
  }

  /** The event that is the record's value. */
  public static Event envelope(Result result) {
    return new Event(result.id(), result.player(), NAME, result.time(), Attributes.NONE);
  }

  public Header seal(Entry.Settled settled) {
    byte[] result = settled.result().toBytes();
    var sealed = ByteBuffer.allocate(RESULT_FROM + result.length).put(VERSION);
    sealed.position(SIGNED_FROM).putLong(settled.importId()).put(result);
    return new RecordHeader(NAME, sealed.put(1, signature(sealed.array())).array());
  }

  /** What a header's value holds, or null unless this game's key signed it. */
  public Entry.@Nullable Settled open(byte @Nullable [] sealed) {
    if (sealed == null
        || sealed.length <= RESULT_FROM
        || !MessageDigest.isEqual(signature(sealed), Arrays.copyOfRange(sealed, 1, SIGNED_FROM))) {
      return null;
    }
    if (sealed[0] != VERSION) {
      throw StateException.laterFormat(sealed[0], VERSION);
    }
    return new Entry.Settled(
        Result.read(Arrays.copyOfRange(sealed, RESULT_FROM, sealed.length), game),
        ByteBuffer.wrap(sealed).getLong(SIGNED_FROM));
  }

  private byte[] signature(byte[] sealed) {
    mac.update(sealed[0]);
    mac.update(sealed, SIGNED_FROM, sealed.length - SIGNED_FROM);
    return Arrays.copyOf(mac.doFinal(), SIGNATURE_BYTES);
  }
}
