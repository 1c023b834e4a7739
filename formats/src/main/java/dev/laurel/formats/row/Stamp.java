package dev.laurel.formats.row;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.play.FileEnd;
import dev.laurel.engine.shuffle.Dispatch;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When and how an event reached the live log, as an export records it. It is kept apart from the
 * attributes, so a game cannot forge it and {@code send} does not pass it on.
 *
 * @param importId {@link Dispatch#LIVE}, or the number of its import
 * @param importEnd the latest receipt of that import's end records; null if it has not ended
 */
public record Stamp(long receipt, long importId, @Nullable Long importEnd) {
  /** The name of the struct that has an export's own columns, or their prefix before a dot. */
  public static final String GROUP = "laurel";

  /** The column in that group for attributes whose own column is missing or changed their value. */
  public static final String AS_SENT = "as_sent";

  /** The column in that group for the number of the void or ban that covers an event. */
  public static final String VOIDED_BY = "voided_by";

  public static final String RECEIPT = "laurel.receipt";
  private static final String IMPORT = "laurel.import";
  private static final String IMPORT_END = "laurel.import_end";

  public static final List<String> KEYS =
      List.of(RECEIPT, IMPORT, IMPORT_END, GROUP + "." + AS_SENT, GROUP + "." + VOIDED_BY);

  // Data tools often write an integer column that has nulls as doubles.
  private static final AttributeType WHOLE = new AttributeType(AttributeType.Scalar.INT, false);

  /** Reads a row's {@code laurel.*} keys. Null if it has none. */
  public static @Nullable Stamp in(Map<String, Object> keys) {
    if (keys.isEmpty()) {
      return null;
    }
    Object receipt = keys.get(RECEIPT);
    if (receipt == null) {
      throw broken("It has keys that begin with `laurel.`, but no `" + RECEIPT + "`.");
    }
    Object number = keys.get(IMPORT);
    if (number == null) {
      return new Stamp(time(RECEIPT, receipt), Dispatch.LIVE, null);
    }
    if (!(WHOLE.convert(number) instanceof Long importId)
        || importId <= Dispatch.LIVE
        || importId >= FileEnd.FILE) {
      throw broken("`" + IMPORT + "` is " + quote(number) + ", which is no import's number.");
    }
    Object end = keys.get(IMPORT_END);
    return new Stamp(time(RECEIPT, receipt), importId, end == null ? null : time(IMPORT_END, end));
  }

  /** The keys that {@link #in} reads. */
  public Map<String, Object> keys() {
    var keys = new LinkedHashMap<String, Object>();
    keys.put(RECEIPT, Instant.ofEpochMilli(receipt).toString());
    if (importId != Dispatch.LIVE) {
      keys.put(IMPORT, importId);
    }
    if (importEnd != null) {
      keys.put(IMPORT_END, Instant.ofEpochMilli(importEnd).toString());
    }
    return keys;
  }

  public Dispatch.Arrival arrival() {
    return new Dispatch.Arrival(receipt, importId);
  }

  private static long time(String key, Object value) {
    if (value instanceof Instant instant) {
      return instant.toEpochMilli();
    }
    try {
      return Times.STRICT.read(NestedValues.scalar(value));
    } catch (BadEventException unreadable) {
      throw broken("`" + key + "` is " + quote(value) + ", which is no time.");
    }
  }

  private static BadEventException broken(String found) {
    return new BadEventException(
        Reason.BROKEN_ENVELOPE, found + " Leave such keys as `laurel export` wrote them, or out.");
  }
}
