package dev.laurel.cli.operate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.broker.ScratchFolder;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.demo.Arena;
import dev.laurel.demo.Crowd;
import dev.laurel.http.access.Binding;
import dev.laurel.http.access.Environment;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code laurel demo}. */
@Command(
    description = {
      "Watch a simulated game earn and be paid its achievements.",
      "Its events go through the Java client, a real Kafka broker, the pipeline and the reward"
          + " consumer. The catalog is examples/arena/catalog.yaml. Nothing is left behind."
    },
    footer = {
      "  laurel demo",
      "  laurel demo --serve",
      "  laurel demo --matches 30 --seed 2 --format jsonl"
    })
public final class DemoCommand extends Subcommand {
  private static final int PARTITIONS = 4;
  private static final int USUAL_MATCHES = 6;
  private static final int MOST_MATCHES = 100_000;

  @Option(
      names = "--matches",
      paramLabel = "N",
      description = "How many to play. Default: 6, or with --serve no end")
  private @Nullable Integer matches;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed plays the same game.")
  private long seed = 1;

  @Option(names = "--serve", description = "Serve the console and the API, and play until stopped.")
  private boolean serve;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private final HttpOptions httpOptions = new HttpOptions();
  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkOptions();
    Heap.require(terminal, true);
    Binding binding = serve ? httpOptions.binding(new Environment(System.getenv())) : null;
    terminal.stopSignal().listen();
    terminal.say("Starting Kafka and the pipeline.");
    if (binding == null) {
      new PrintedDemo(terminal, format, new Arena(seed), requireNonNullElse(matches, USUAL_MATCHES))
          .run();
    } else {
      new ServedDemo(terminal, new Crowd(seed, matches == null ? Long.MAX_VALUE : matches))
          .run(binding);
    }
    return ExitCode.FINE;
  }

  private void checkOptions() {
    if (matches != null && (matches < 1 || matches > MOST_MATCHES)) {
      throw Failure.usage("--matches must be from 1 to 100,000, not " + matches + ".");
    }
    for (OptionSpec given : requireNonNull(spec).commandLine().getParseResult().matchedOptions()) {
      if (!serve && given.longestName().startsWith("--http-")) {
        throw Failure.usage(given.longestName() + " needs --serve.");
      }
      if (serve && given.longestName().equals("--format")) {
        throw Failure.usage("--serve shows unlocks in the console, so it takes no --format.");
      }
    }
  }

  static PipelineSettings settings(EmbeddedBroker broker, ScratchFolder scratch) {
    return PipelineSettings.of(broker.clientSettings(), scratch.path().resolve("state"))
        .withPartitions(PARTITIONS);
  }
}
