package dev.laurel.history.log;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command as the topic holds it: {@code {"version": 1, KIND: {...}}}. */
final class CommandFormat {
  private static final int VERSION = 1;
  private static final Map<Class<? extends Command>, String> KINDS =
      Map.of(
          Command.Deploy.class, "catalog",
          Command.Amend.class, "amend",
          Command.Encode.class, "encode",
          Command.AcceptSchema.class, "acceptSchema",
          Command.RefuseSchema.class, "refuseSchema",
          Command.BeginImport.class, "beginImport",
          Command.ResumeImport.class, "resumeImport",
          Command.EndImport.class, "endImport");
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .build();

  private CommandFormat() {}

  static byte[] write(Command command) {
    try {
      return JSON.writeValueAsBytes(
          JSON.createObjectNode()
              .put("version", VERSION)
              .putPOJO(KINDS.get(command.getClass()), command));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /**
   * The command in this value, or null for a stray record, which every reader passes over alike.
   *
   * @throws CommandException for a later version, which cannot be passed over safely
   */
  static @Nullable Command read(byte @Nullable [] value) {
    if (value == null) {
      return null;
    }
    try {
      JsonNode json = JSON.readTree(value);
      int version = json.path("version").asInt();
      if (version > VERSION) {
        throw new CommandException(
            "The game has a command of version %d, and this Laurel reads version %d. Upgrade it."
                .formatted(version, VERSION));
      }
      for (var kind : KINDS.entrySet()) {
        if (version == VERSION && json.has(kind.getValue())) {
          return JSON.treeToValue(json.get(kind.getValue()), kind.getKey());
        }
      }
      return null;
    } catch (IOException stray) {
      return null;
    }
  }
}
