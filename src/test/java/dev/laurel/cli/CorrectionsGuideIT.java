package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/corrections.md from top to bottom, on one running game. */
@Timeout(180)
class CorrectionsGuideIT {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");
  private static final Pattern QUESTION = Pattern.compile("(?m)^(.*\\[y/N] )y\\n");

  @TempDir private Path folder;

  @Test
  void commandsPrintWhatThePageShows() throws IOException {
    try (var live = new LiveGame()) {
      String page =
          Files.readString(Path.of("../docs/corrections.md"))
              .replace("game: arena", "game: " + live.topics.game());
      List<MatchResult> blocks = FENCED.matcher(page).results().toList();
      for (MatchResult block : blocks) {
        if (block.group(1).contains("file=")) {
          Files.writeString(folder.resolve(block.group(1).split("file=", 2)[1]), block.group(2));
        }
      }
      Catalog catalog = Catalog.load(CatalogFiles.read(folder.resolve("arena.yaml")));
      var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("state"));
      try (Pipeline pipeline = Pipeline.start(catalog, settings.withPartitions(2), remark -> {})) {
        pipeline.awaitReady();
        SoftAssertions.assertSoftly(
            softly -> blocks.forEach(block -> follow(block, live.topics.game(), softly)));
      }
    }
  }

  /** A block of {@code sh} must succeed, and one of {@code console} must also print the rest. */
  private void follow(MatchResult block, String game, SoftAssertions softly) {
    if (block.group(1).contains("file=")) {
      return;
    }
    String[] commandAndOutput = block.group(2).split("\n", 2);
    String command = commandAndOutput[0];
    Cli result = run(command.split("\\./laurel ", 2)[1], game);

    assertThat(result.exitCode()).as(command + "\n" + result.out() + result.err()).isZero();
    if (block.group(1).equals("console")) {
      String shown = commandAndOutput[1];
      softly.assertThat(result.out()).as(command).isEqualTo(QUESTION.matcher(shown).replaceAll(""));
      QUESTION
          .matcher(shown)
          .results()
          .forEach(asked -> softly.assertThat(result.err()).contains(asked.group(1)));
    }
  }

  private Cli run(String command, String game) {
    var arguments = new ArrayList<Object>();
    for (MatchResult match : WORD.matcher(command).results().toList()) {
      String word = match.group(1) == null ? match.group() : match.group(1);
      arguments.add(word.matches(".*\\.(csv|yaml)") ? folder.resolve(word) : word);
    }
    if (!command.startsWith("test ")) {
      arguments.addAll(
          List.of("--game", game, "--bootstrap-server", TestBroker.bootstrapServers()));
    }
    return Cli.runWithInput(new ByteArrayInputStream("y\n".getBytes(UTF_8)), arguments.toArray());
  }
}
