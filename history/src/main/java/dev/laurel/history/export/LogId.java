package dev.laurel.history.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.history.log.Commands;
import java.util.UUID;

/** Tells a game's log from another of the same name, whose offsets mean something else. */
public final class LogId {
  private LogId() {}

  /** A short hash of the first command's random token, which gives none of that away. */
  public static String of(Commands commands) {
    byte[] token = commands.deployAt(0).token().getBytes(UTF_8);
    return UUID.nameUUIDFromBytes(token).toString().substring(0, 8);
  }
}
