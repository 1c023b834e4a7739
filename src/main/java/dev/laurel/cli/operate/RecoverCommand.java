package dev.laurel.cli.operate;

import dev.laurel.admin.LiveLog;
import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.terminal.Confirmation;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.recovery.Recovery;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel recover}. */
@Command(
    description = {
      "Start a stopped game over from its events and commands, as on a mirror or after a lost changelog.",
      "Deletes its state, unlocks, notices and rejects. The next `run` publishes every unlock again"
          + " under the same id. The cluster is localhost:9092 unless you name another."
    },
    footer = "  laurel recover --game zoo-keeper --bootstrap-server mirror:9092")
public final class RecoverCommand extends Subcommand {

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask.")
  private boolean yes;

  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private final GameOption game = new GameOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, Object> cluster = clusterOptions.connect();
    Topics topics = game.find(cluster);
    Recovery.run(cluster, topics, LiveLog.of(cluster, topics).commands(), () -> confirm(topics));
    terminal.result(
        ("The next `laurel run` folds %s again. Before players or reward consumers return,"
                + " see \"After a recovery\" in docs/operations.md.")
            .formatted(topics.events()));
    return ExitCode.FINE;
  }

  private void confirm(Topics topics) {
    if (!yes) {
      Confirmation.ask(
          terminal,
          "Delete the state, unlocks, notices and rejects of %s, and publish every unlock again?"
              .formatted(topics.game()),
          "changed");
    }
  }
}
