package dev.laurel.recovery;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillIT {
  private static final int KILLS = 4;
  private static final int PLAYERS = 6_000;
  private static final int BURST = 5_000;
  private static final int BUSY_EVENTS = 20_000;

  private final Random random = new Random(1);
  private final List<String> players = new ArrayList<>();
  private final List<String> events = new ArrayList<>();
  @TempDir private Path folder;

  @Test
  void busyPipelineKilledAgainAndAgainPaysWhatReplayPaysOnce() throws Exception {
    try (var game = new LiveGame()) {
      Path catalog =
          Files.writeString(
              folder.resolve("game.yaml"),
              game.yaml(
                  "keeper: {event: fed, tiers: [2, 10, 30]}",
                  "feast: {event: fed, sum: amount, target: 40, repeat: always}",
                  "gourmet: {event: fed, distinct: amount, target: 6}"));
      int killsWithJournal = 0;
      for (int kill = 0; kill < KILLS; kill++) {
        try (var run = start(catalog)) {
          keepBusy(game);
          run.kill();
        }
        killsWithJournal += game.hasJournal() ? 1 : 0;
        if (kill == 1) {
          // The stores go too, so the next start has only the changelog.
          String stores = InternalNames.group(game.topics.game());
          Utils.delete(folder.resolve("data/state").resolve(stores).toFile());
        }
      }
      Path log = Files.write(folder.resolve("events.jsonl"), events);
      List<String> expected =
          Cli.run("replay", "--order=file", "--catalog", catalog, "--format", "jsonl", log).lines();

      try (var run = start(catalog)) {
        long end = game.read(game.topics.events()).size();
        patiently().until(() -> game.folded() >= end);
        run.stop();
        assertThat(run.err()).isEmpty();
      }

      List<Unlock> published = game.awaitUnlocks(1);
      assertThat(killsWithJournal).isPositive();
      assertThat(game.hasJournal()).isFalse();
      assertThat(published.stream().map(Unlock::getId).distinct().count())
          .isEqualTo(published.size())
          .isGreaterThan(PLAYERS);
      assertThat(tail(game)).isEqualTo(expected.stream().sorted().toList());
    }
  }

  /** Sends until the pipeline has committed plenty, and always leaves it more to do. */
  private void keepBusy(LiveGame game) {
    long before = game.folded();
    patiently()
        .until(
            () -> {
              long folded = game.folded();
              while (events.size() - folded < 2 * BUSY_EVENTS) {
                burst(game);
              }
              return folded > before + BUSY_EVENTS;
            });
  }

  private void burst(LiveGame game) {
    for (int i = 0; i < BURST; i++) {
      boolean resend = !events.isEmpty() && random.nextInt(50) == 0;
      int earlier = resend ? random.nextInt(events.size()) : -1;
      String player = resend ? players.get(earlier) : "p" + random.nextInt(PLAYERS);
      String event = resend ? events.get(earlier) : LiveGame.fed(player, events.size());
      players.add(player);
      events.add(event);
      game.send(player, event);
    }
    game.flush();
  }

  private LaurelProcess start(Path catalog) throws IOException {
    return LaurelProcess.start(
            "run",
            "--catalog",
            catalog,
            "--data",
            folder.resolve("data"),
            "--http-port",
            0,
            "--partitions",
            3,
            "--bootstrap-server",
            TestBroker.bootstrapServers())
        .awaitOutput("ready");
  }

  private static List<String> tail(LiveGame game) {
    return Cli.run(
            "tail",
            "unlocks",
            "--from-beginning",
            "--exit",
            "--format",
            "jsonl",
            "--game",
            game.topics.game(),
            "--bootstrap-server",
            TestBroker.bootstrapServers())
        .lines()
        .stream()
        .map(line -> line.replace(",\"source\":\"live\"", ""))
        .sorted()
        .toList();
  }
}
