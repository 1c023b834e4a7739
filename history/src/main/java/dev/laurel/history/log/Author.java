package dev.laurel.history.log;

/**
 * Who gave a command, and why, as they say themselves.
 *
 * @param when in epoch milliseconds
 */
public record Author(String who, long when, String reason) {
  public static final Author UNKNOWN = new Author("", 0, "");
}
