package dev.laurel.cli.operate;

import dev.laurel.admin.Receipt;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Request;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --by}, {@code --reason} and {@code --request-id}, which are stored with a command. */
public final class AuthorOptions {
  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Why, such as a ticket's number. It is kept for good.")
  private String reason = "";

  @Option(names = "--by", paramLabel = "NAME", description = "Who. Default: your login name")
  private String who = System.getProperty("user.name", "unknown");

  @Option(
      names = "--request-id",
      paramLabel = "ID",
      description = "Makes it safe to repeat: the same command with the same id is done once.")
  private @Nullable String requestId;

  public void requireReason() {
    if (reason.isBlank()) {
      throw Failure.usage("Say why with --reason, as in --reason \"ticket 4711\".");
    }
  }

  public Author now() {
    var author = new Author(who, System.currentTimeMillis(), reason);
    return requestId == null ? author : author.withRequestId(requestId);
  }

  /** Makes the change under a request id, which is printed if the process is stopped meanwhile. */
  public Receipt carryOut(Terminal terminal, Function<Author, Receipt> change) {
    String id = requestId == null ? Request.newId() : requestId;
    terminal
        .stopSignal()
        .warnIfRaised(
            () ->
                terminal.say(
                    "Stopped, but this may have been stored. Repeat it with --request-id %s, and nothing is done twice."
                        .formatted(id)));
    try {
      return change.apply(now().withRequestId(id));
    } finally {
      terminal.stopSignal().warnIfRaised(() -> {});
    }
  }
}
