package dev.laurel.cli;

import dev.laurel.history.log.Author;
import picocli.CommandLine.Option;

/** {@code --by} and {@code --reason}, which are stored with a command. */
final class AuthorOptions {
  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Why, such as a ticket's number. It is kept for good.")
  private String reason = "";

  @Option(names = "--by", paramLabel = "NAME", description = "Who. Default: your login name")
  private String who = System.getProperty("user.name", "unknown");

  void requireReason() {
    if (reason.isBlank()) {
      throw Failure.usage("Say why with --reason, as in --reason \"ticket 4711\".");
    }
  }

  Author now() {
    return new Author(who, System.currentTimeMillis(), reason);
  }
}
