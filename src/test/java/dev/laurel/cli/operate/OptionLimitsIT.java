package dev.laurel.cli.operate;

import static dev.laurel.limits.Edge.refuseIf;

import dev.laurel.cli.Cli;
import dev.laurel.cli.options.SecretText;
import dev.laurel.http.access.Environment;
import dev.laurel.http.access.Keys;
import dev.laurel.http.access.PlayerTokens;
import dev.laurel.limits.Edge;
import dev.laurel.limits.Limit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What a command checks before it starts. */
class OptionLimitsIT {
  @TempDir Path folder;

  private static void check(String option, int value) {
    var options = new PipelineOptions();
    new CommandLine(options)
        .registerConverter(Duration.class, text -> Duration.ZERO)
        .parseArgs(option, String.valueOf(value));
    options.check();
  }

  @Limit("`run --partitions`")
  void partitions(Edge edge) throws Exception {
    edge.refuses("from 1 to", n -> check("--partitions", n));
  }

  @Limit("`run --threads`")
  void threads(Edge edge) throws Exception {
    edge.refuses("from 1 to", n -> check("--threads", n));
  }

  /** With no URL to speak of, a command that gets past this check fails at the next. */
  @Limit("`connect webhook --concurrency`")
  void webhookConcurrency(Edge edge) throws Exception {
    edge.refuses(
        "--concurrency must",
        n -> {
          String said = Cli.run("connect", "webhook", "none", "--concurrency", n).err();
          refuseIf(!said.contains("http"), said);
        });
  }

  @Limit("a file with a password or secret")
  void secretFile(Edge edge) throws Exception {
    edge.refuses(
        "over 16 KiB",
        n -> SecretText.read(Files.writeString(folder.resolve("secret"), "x".repeat(n)), "UNUSED"));
  }

  @Limit("a key or token secret")
  void key(Edge edge) throws Exception {
    edge.refuses("to 512", n -> Keys.in(new Environment(Map.of("LAUREL_READ_KEY", "k".repeat(n)))));
  }

  @Limit("a file of keys")
  void keyFile(Edge edge) throws Exception {
    edge.refuses(
        "over 64 KiB",
        n -> {
          Path file =
              Files.writeString(folder.resolve("keys"), "k".repeat(32) + "\n".repeat(n - 32));
          Keys.in(new Environment(Map.of("LAUREL_READ_KEY_FILE", file.toString())));
        });
  }

  @Limit("a player token")
  void token(Edge edge) throws Exception {
    var tokens = new PlayerTokens("zoo", Keys.NONE, "c0de");
    Instant now = Instant.now();
    edge.within(200)
        .refuses(
            "12 KiB",
            n -> {
              var pass = new PlayerTokens.Pass("p".repeat(n * 3 / 4), now.plusSeconds(60));
              tokens.check(tokens.mint(pass), now);
            });
  }
}
