package dev.laurel.history.log;

import dev.laurel.engine.stored.Stored;

/**
 * Who gave a command, and why, as they say themselves.
 *
 * @param when in epoch milliseconds
 */
public record Author(
    @Stored("who") String who, @Stored("when") long when, @Stored("reason") String reason) {
  public static final Author UNKNOWN = new Author("", 0, "");
}
