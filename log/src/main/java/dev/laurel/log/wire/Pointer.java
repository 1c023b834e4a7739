package dev.laurel.log.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.formats.avro.AvroForms;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A record of the events topic that means "apply every command up to this one that you have not".
 * It carries no authority of its own: it counts only if that command exists and has this token.
 */
public record Pointer(long sequence, String token) implements Entry {
  private static final String TYPE = "laurel.pointer";
  private static final String SEQUENCE = "sequence";
  private static final String TOKEN = "token";

  /** What this event claims, if it has the form of a pointer. */
  public static @Nullable Pointer in(Event event) {
    return event.type().equals(TYPE)
            && event.attributes().get(SEQUENCE) instanceof Long sequence
            && event.attributes().get(TOKEN) instanceof String token
        ? new Pointer(sequence, token)
        : null;
  }

  /** Whether a record's value names this type, which it can in any encoding and with no command. */
  public static boolean resembles(byte @Nullable [] value) {
    return value != null && new String(value, ISO_8859_1).contains(TYPE);
  }

  /** The record's value. */
  public byte[] encode() {
    var attributes = new LinkedHashMap<String, Object>();
    attributes.put(SEQUENCE, sequence);
    attributes.put(TOKEN, token);
    return AvroForms.encode(
        new Event("command-" + sequence, "laurel", TYPE, 0, Attributes.of(attributes)));
  }
}
