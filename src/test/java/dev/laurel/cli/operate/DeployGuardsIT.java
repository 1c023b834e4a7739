package dev.laurel.cli.operate;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.admin.Backpay;
import dev.laurel.admin.GameAdmin;
import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.Range;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.engine.measure.Count;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Measure;
import dev.laurel.log.command.Author;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What stops a deploy that is right in itself. */
@Timeout(180)
class DeployGuardsIT {
  private static final Map<String, CustomMeasure> PLUGINS = Map.of("tally", new Tally());

  private record Tally() implements CustomMeasure {
    @Override
    public String name() {
      return "tally";
    }

    @Override
    public Measure create(Arguments arguments) {
      return new Count();
    }
  }

  @TempDir private Path folder;

  @Test
  void instanceThatLacksAPluginFailsTheDeployBeforeAnythingChanges() throws IOException {
    try (var range = new Range(folder)) {
      range.start(PLUGINS);
      Pipeline bare = range.start(Map.of());
      String[] edit = {"tallied", "{event: threw, custom: {name: tally}, target: 2}"};
      List<CatalogFile> files = CatalogFiles.read(range.draft(edit));
      var by = new Author("mia", 0, "");

      try (var game = GameAdmin.open(TestBroker.clientSettings(), range.live.topics, PLUGINS)) {
        assertThatThrownBy(() -> game.deploy(files, 0, by, Backpay.USUAL))
            .hasMessageContaining(bare.stores().name(), "lacks the plugin `tally`")
            .hasMessageNotContaining("\n");
        assertThat(range.live.commands()).hasSize(1);

        bare.close();
        game.deploy(files, 0, by, Backpay.USUAL);
      }
      range.send("ann", "ball", 2);
      assertThat(range.live.awaitUnlocks(1))
          .extracting(Unlock::getAchievement)
          .containsExactly("tallied");

      // Support staff have no plugins, and nor has whoever retires one.
      range.succeed("grant", "--player=bob", "--achievement=tallied", "--reason=lost", "--wait");
      assertThat(range.unlocks("tallied")).hasSize(2);
      assertThat(range.deploy("tallied", "").out()).containsPattern("removed +tallied");
    }
  }

  @Test
  void refoldThatNeedsTheLostStartOfTheLogIsRefusedUnlessItsFromIsInside() throws IOException {
    try (var range = new Range(folder)) {
      range.start(Map.of());
      range.send("ann", "ball", 5);
      var home = new TopicPartition(range.live.topics.events(), Topics.partition("ann", 2));
      await(range.live.admin.deleteRecords(Map.of(home, RecordsToDelete.beforeOffset(4))).all());
      Path draft = range.draft("late", "{event: threw, target: 2}");

      Cli plan = range.run("plan", draft);
      assertThat(plan.err()).contains("The log has lost its first 4 records", "Refused: `late`");
      assertThat(List.of(plan, range.run("deploy", "--yes", draft), range.run("rebuild")))
          .extracting(Cli::exitCode)
          .containsOnly(2);

      String from = plan.err().replaceFirst("(?s).*`(from: [^`]*)`.*", "$1");
      range.deploy("late", "{event: threw, target: 2, " + from + "}");
      range.deploy("opener", "{event: threw, where: item == 'ribbon', name: Opener}");
      assertThat(range.unlocks("late")).isEmpty();
      range.start(Map.of());
      assertThat(range.remarks).noneMatch(remark -> remark.contains("Kafka has deleted"));
    }
  }

  @Test
  void eventsThatKafkaDeletedBeforeTheFoldOrABackfillReadThemAreReported() throws IOException {
    try (var range = new Range(folder)) {
      Pipeline first = range.start(Map.of());
      range.send("ann", "ball", 5);
      first.close();
      range.succeed(
          "deploy", range.draft("late", "{event: threw, target: 5}"), "--yes", "--no-forecast");
      int home = Topics.partition("ann", 2);
      var partition = new TopicPartition(range.live.topics.events(), home);
      await(
          range
              .live
              .admin
              .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(-1)))
              .all());

      range.start(Map.of());

      assertThat(range.remarks)
          .filteredOn(remark -> remark.contains("Kafka has deleted"))
          .satisfiesExactly(
              fold -> assertThat(fold).contains("partition " + home, "count for nothing"),
              backfill ->
                  assertThat(backfill).contains("partition " + home, "`late` may be too low"));
    }
  }
}
