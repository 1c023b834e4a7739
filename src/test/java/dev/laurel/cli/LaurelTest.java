package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.cli.terminal.TerminalProgress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LaurelTest {
  @TempDir Path folder;

  static List<String> commands() {
    String help = Cli.run("--help").out();
    return Pattern.compile("(?m)^  ([a-z]+) ")
        .matcher(help.substring(help.indexOf("Commands:"), help.indexOf("Examples:")))
        .results()
        .map(command -> command.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpHasAnExampleAndTheManualHasEveryOption(String command) throws IOException {
    Cli help = Cli.run(command, "--help");

    assertThat(help.exitCode()).isZero();
    assertThat(help.out()).containsSubsequence("Examples:", "laurel " + command);
    assertThat(Files.readString(Path.of("../docs/commands.md")))
        .contains("laurel " + command)
        .contains(
            Pattern.compile("--[a-z-]+")
                .matcher(help.out())
                .results()
                .map(m -> m.group())
                .toList());
  }

  @Test
  void noCommandShowsTheHelpAsBadUsage() {
    Cli bare = Cli.run();

    assertThat(bare.exitCode()).isEqualTo(2);
    assertThat(bare.out()).isEmpty();
    assertThat(bare.err()).contains("Usage: laurel", "tail");
  }

  @Test
  void helpAsAWordIsTheOption() {
    assertThat(Cli.run("help")).isEqualTo(Cli.run("--help"));
    assertThat(Cli.run("help", "replay")).isEqualTo(Cli.run("replay", "--help"));
  }

  @Test
  void logGivenAsTheCatalogIsNotPrintedBack() throws IOException {
    Path log = Files.writeString(folder.resolve("log.csv"), "1,ann,login,2026-05-01\n".repeat(500));

    Cli result = Cli.run("validate", log);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("is a long text, but must be").hasSizeLessThan(1_000);
  }

  @Test
  void misspeltCommandOrOptionGetsOneLineWithTheLikelyFix() {
    assertOneLine(Cli.run("tial"), 2, "tial", "See `laurel --help`");
    assertOneLine(Cli.run("tail", "unlocks", "--playr"), 2, "Did you mean `--player`?");
    assertOneLine(Cli.run("tail"), 2, "unlocks|reversals|notices|rejects", "laurel tail --help");
    assertOneLine(Cli.run("tail", "unlocks", "--format", "xml"), 2, "`xml`", "table, jsonl or csv");
  }

  @Test
  void brokerThatIsNotThereGetsOneLine() {
    String nowhere = "127.0.0.1:" + TestBroker.freePort();

    assertOneLine(
        Cli.run("tail", "unlocks", "--bootstrap-server", nowhere), 1, nowhere, "laurel run");
  }

  @Test
  void addressWithoutAPortIsBadUsage() {
    assertOneLine(
        Cli.run("tail", "unlocks", "--bootstrap-server", "127.0.0.1"), 2, "localhost:9092");
  }

  @Test
  void commandConfigCanNameTheCluster() throws IOException {
    String nowhere = "127.0.0.1:" + TestBroker.freePort();
    Path config =
        Files.writeString(folder.resolve("client.properties"), "bootstrap.servers=" + nowhere);

    assertOneLine(Cli.run("tail", "unlocks", "--command-config", config), 1, nowhere);
  }

  @Test
  void missingCommandConfigIsNamed() {
    Path missing = folder.resolve("missing.properties");

    assertOneLine(
        Cli.run("tail", "unlocks", "--command-config", missing),
        2,
        missing + ": There is no such file.");
  }

  @Test
  void argumentCannotSteerTheTerminalThroughAnError() {
    assertThat(Cli.run("\033[2J").err()).doesNotContain("\033").contains("\\u001b[2J");
  }

  @Test
  void barIsDrawnOnlyOnATerminal() {
    var watched = new ByteArrayOutputStream();
    var piped = new ByteArrayOutputStream();
    try (var drawn = TerminalProgress.of(terminal(watched, true), "Sending", 10);
        var hidden = TerminalProgress.of(terminal(piped, false), "Sending", 10)) {
      drawn.stepTo(5);
      hidden.stepTo(5);
      await().until(() -> watched.toString(UTF_8).contains("50%"));
    }

    assertThat(watched.toString(UTF_8)).contains("Sending").endsWith("\r\033[K");
    assertThat(piped.size()).isZero();
  }

  private static Terminal terminal(ByteArrayOutputStream err, boolean interactive) {
    return new Terminal(
        InputStream.nullInputStream(), new ByteArrayOutputStream(), err, interactive);
  }

  private static void assertOneLine(Cli result, int exitCode, String... words) {
    assertThat(result.err()).hasLineCount(1).contains(words);
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(exitCode);
  }
}
