package dev.laurel.cli.connect;

import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.StopSignal;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.rewards.Parked;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the sinks of {@code laurel connect} share: their options, and running until stopped. */
final class SinkOptions {
  private static final Duration POLL = Duration.ofMillis(50);

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description =
          "The consumer group, which remembers what was delivered. Default: the destination's own")
  private @Nullable String group;

  @Option(
      names = "--attempts",
      paramLabel = "N",
      description = "How often an unlock may fail before it is parked. Default: 10")
  private int attempts = 10;

  @Option(names = "--exit", description = "Stop once all that is published is delivered or parked.")
  private boolean exit;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private GameOption gameOption = new GameOption();

  /**
   * @param ownGroup the group unless one is given
   */
  int run(
      Terminal terminal,
      String destination,
      String ownGroup,
      Function<RewardConsumerBuilder, RewardConsumer> start)
      throws IOException, InterruptedException {
    if (attempts < 1) {
      throw Failure.usage("--attempts must be at least 1, not " + attempts + ".");
    }
    Map<String, Object> cluster = clusterOptions.connect();
    String game = gameOption.find(cluster).game();
    String name = group == null ? ownGroup : group;
    RewardConsumerBuilder builder = Failure.asUsage(() -> RewardConsumer.builder(game, name));
    builder.kafkaSettings(cluster).parkAfter(attempts).onWarning(terminal::say);
    Heap.watch(terminal);
    StopSignal stop = terminal.stopSignal().listen();
    RewardConsumer consumer = start.apply(builder);
    try (consumer) {
      terminal.result("ready: %s to %s, as the group %s".formatted(game, destination, name));
      while (!consumer.stopped().isDone() && !(exit && consumer.isCaughtUp())) {
        if (stop.await(POLL)) {
          return ExitCode.FINE;
        }
      }
    }
    List<Parked> parked = consumer.parking().list();
    if (parked.isEmpty()) {
      return ExitCode.FINE;
    }
    terminal.say("%,d parked. See `laurel connect parked`.".formatted(parked.size()));
    return ExitCode.BAD_ROWS;
  }
}
