package dev.laurel.log.command;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command as the topic holds it: {@code {"version": 2, KIND: {"sequence": N, ...}}}. Version 2
 * only adds kinds and optional keys, so version 1 is read the same way.
 */
final class CommandFormat {
  private static final int VERSION = 2;
  static final Map<String, Class<? extends Command>> KINDS =
      kinds(Command.class).distinct().collect(Collectors.toMap(StoredJson::nameOf, kind -> kind));

  private CommandFormat() {}

  private static Stream<Class<? extends Command>> kinds(Class<?> type) {
    return type.isSealed()
        ? Arrays.stream(type.getPermittedSubclasses()).flatMap(CommandFormat::kinds)
        : Stream.of(type.asSubclass(Command.class));
  }

  static byte[] write(Command command) {
    return StoredJson.write(
        StoredJson.MAPPER
            .createObjectNode()
            .put("version", VERSION)
            .putPOJO(StoredJson.nameOf(command.getClass()), command));
  }

  /**
   * The command in this value, if it claims the next sequence number. Null for one that lost its
   * number to another, and for a stray record; every reader passes over those alike.
   *
   * @throws LaurelException for a later version, or a claim that cannot be read. Other readers may
   *     have obeyed it, so it cannot be passed over
   */
  static @Nullable Command read(byte @Nullable [] value, int next) {
    if (value == null) {
      return null;
    }
    JsonNode json;
    try {
      json = StoredJson.MAPPER.readTree(value);
    } catch (IOException stray) {
      return null;
    }
    int version = json.path("version").asInt();
    if (version > VERSION) {
      throw LaurelException.failed(
          "The game has a command of version %d, and this Laurel reads version %d. Upgrade it."
              .formatted(version, VERSION));
    }
    for (var entry : json.properties()) {
      if (version > 0 && entry.getValue().path("sequence").asLong(-1) == next) {
        return read(entry.getKey(), entry.getValue(), next);
      }
    }
    return null;
  }

  /** Release 0.1.0 stops at any record of the topic with a version above 1, command or not. */
  static boolean barsFirstRelease(byte @Nullable [] value) {
    try {
      return value != null && StoredJson.MAPPER.readTree(value).path("version").asInt() > 1;
    } catch (IOException stray) {
      return false;
    }
  }

  private static Command read(String kind, JsonNode body, int sequence) {
    Class<? extends Command> type = KINDS.get(kind);
    if (type == null) {
      throw unreadable(sequence, "Its kind is unknown: " + kind);
    }
    try {
      return StoredJson.MAPPER.treeToValue(body, type);
    } catch (JacksonException unfit) {
      throw unreadable(sequence, unfit.getOriginalMessage());
    }
  }

  private static LaurelException unreadable(int sequence, String why) {
    return LaurelException.failed(
        ("Command %d of the game cannot be read, and going on without it could pay wrongly. Use the"
                + " Laurel that wrote it, or restore the commands topic from a backup. %.200s")
            .formatted(sequence, why.replaceAll("\\s+", " ")));
  }
}
