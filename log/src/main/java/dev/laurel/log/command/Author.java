package dev.laurel.log.command;

import dev.laurel.engine.stored.Stored;
import org.jspecify.annotations.Nullable;

/**
 * Who gave a command, and why, as they say themselves.
 *
 * @param when in epoch milliseconds
 * @param request null in a game's first command, and in those of version 1
 */
public record Author(
    @Stored("who") String who,
    @Stored("when") long when,
    @Stored("reason") String reason,
    @Stored(value = "request", optional = true) @Nullable Request request) {
  public static final Author UNKNOWN = new Author("", 0, "");

  public Author(String who, long when, String reason) {
    this(who, when, reason, null);
  }

  /** The rest of the request is filled in when its command is stored. */
  public Author withRequestId(String id) {
    return with(new Request(id, "", 0, false));
  }

  public Author with(Request stored) {
    return new Author(who, when, reason, stored);
  }
}
