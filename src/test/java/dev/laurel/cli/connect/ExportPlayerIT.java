package dev.laurel.cli.connect;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.formats.row.Row;
import dev.laurel.log.interpreter.LoggedEvents;
import dev.laurel.offline.snapshot.Snapshot;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportPlayerIT {
  // More than lie within one of a player's ranges.
  private static final int OTHERS = 70_000;

  @TempDir private Path folder;
  @AutoClose private final LiveGame game = new LiveGame();

  @Test
  void playersEventsAreReadWithoutThoseBetweenTheirSpells() throws Exception {
    Map<String, Object> cluster = TestBroker.clientSettings();
    var settings = PipelineSettings.of(cluster, folder.resolve("state")).withPartitions(1);
    try (var pipeline =
        Pipeline.start(
            game.catalog("keeper: {event: fed, where: amount < 0}"), settings, remark -> {})) {
      pipeline.awaitReady();
      game.feed("ann", 1);
      game.feed("ann", 1);
      for (int i = 0; i < OTHERS; i++) {
        game.send("bo", LiveGame.fed("bo", i % 50));
      }
      game.feed("ann", 2);
      patiently().until(() -> game.folded() >= OTHERS + 3);
    }

    var ids = new ArrayList<String>();
    try (var events = new LoggedEvents(cluster, game.topics, 1);
        var snapshot = new Snapshot(cluster, game.topics, Map.of(), folder, done -> {})) {
      events.narrowToAdmitted("ann", snapshot.narrowTo(Set.of("ann")).storeOf("ann"));
      for (List<Row> rows = events.next(); !rows.isEmpty(); rows = events.next()) {
        rows.forEach(row -> ids.add(((Row.Good) row).event().id()));
      }

      assertThat(ids).containsExactly("e1", "e2");
      assertThat(events.position()).isLessThan(10);
    }
  }
}
