package dev.laurel.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.client.LaurelClient;
import dev.laurel.client.Sent;
import dev.laurel.demo.Arena;
import dev.laurel.demo.Crowd;
import dev.laurel.demo.Wallets;
import dev.laurel.demo.Wallets.Balance;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.history.log.AvroForms;
import dev.laurel.history.log.LogReader;
import dev.laurel.http.access.Binding;
import dev.laurel.http.access.Environment;
import dev.laurel.output.Column;
import dev.laurel.output.Columns;
import dev.laurel.output.Format;
import dev.laurel.output.Printer;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.PipelineSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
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
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel demo",
      "  laurel demo --serve",
      "  laurel demo --matches 30 --seed 2 --format jsonl"
    })
final class DemoCommand implements Callable<Integer> {
  private static final int PARTITIONS = 4;
  private static final int RESEND_EVERY = 20;
  private static final int USUAL_MATCHES = 6;
  private static final int MOST_MATCHES = 100_000;
  // Slow enough to watch.
  private static final Duration PACE = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Terminal terminal;
  private final Wallets wallets = new Wallets();
  private int events;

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

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkOptions();
    Binding binding = serve ? httpOptions.binding(new Environment(System.getenv())) : null;
    terminal.stopSignal().listen();
    terminal.say("Starting Kafka and the pipeline.");
    if (binding == null) {
      playOnce();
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

  private void playOnce() throws IOException, InterruptedException {
    Catalog catalog = Arena.catalog();
    try (var scratch = ScratchFolder.create("laurel-demo");
        var broker = EmbeddedBroker.start(scratch.path().resolve("kafka"), 0);
        var pipeline = Pipeline.start(catalog, settings(broker, scratch), terminal::say)) {
      show(new Topics(catalog.game()), broker.clientSettings(), pipeline);
    } catch (CancellationException stopped) {
      terminal.say("Stopped.");
    }
  }

  private int matches() {
    return requireNonNullElse(matches, USUAL_MATCHES);
  }

  private void show(Topics topics, Map<String, Object> cluster, Pipeline pipeline)
      throws InterruptedException {
    try (Printer<Unlock> printer = format.printer(terminal, Columns.unlock());
        RewardConsumer rewards = pay(topics, cluster, printer);
        Admin admin = Admin.create(cluster)) {
      Runnable check = () -> check(pipeline, rewards);
      while (!pipeline.isReady()) {
        pause(check);
      }
      terminal.say(
          "%d players play %d %s. Each line is an unlock, shown as it is paid.\n"
              .formatted(Arena.PLAYERS.size(), matches(), matches() == 1 ? "match" : "matches"));
      SentOffsets sent = play(topics, cluster, check);
      new Folding(admin, topics).awaitFolded(sent, PATIENCE, left -> check.run());
      int published = count(cluster, topics.unlocks());
      awaitPayments(published, check);
    }
    summarize(count(cluster, topics.rejects()));
  }

  private RewardConsumer pay(Topics topics, Map<String, Object> cluster, Printer<Unlock> printer) {
    return RewardConsumer.builder(topics.game(), "wallets")
        .kafkaSettings(cluster)
        .subscribe(
            unlock -> {
              printer.print(AvroForms.fromAvro(unlock));
              printer.flush();
            })
        .subscribe(wallets::pay)
        .onFailure(
            attempt -> {
              throw Failure.of(attempt.cause());
            })
        .start();
  }

  private SentOffsets play(Topics topics, Map<String, Object> cluster, Runnable check)
      throws InterruptedException {
    var arena = new Arena(seed);
    var offsets = new SentOffsets();
    try (var laurel = LaurelClient.builder(topics.game()).kafkaSettings(cluster).connect()) {
      for (int match = 0; match < matches(); match++) {
        for (Arena.Fact fact : arena.nextMatch()) {
          Sent sent = laurel.send(fact.player(), fact.type(), fact.attributes()).join();
          offsets.add(sent.partition(), sent.offset());
          // As a game server does when an acknowledgement is lost.
          if (++events % RESEND_EVERY == 0) {
            Sent again = laurel.send(sent.event()).join();
            offsets.add(again.partition(), again.offset());
          }
          pause(check);
        }
      }
    }
    return offsets;
  }

  private void awaitPayments(int published, Runnable check) throws InterruptedException {
    long started = System.nanoTime();
    while (wallets.payments() < published) {
      if (System.nanoTime() - started > PATIENCE.toNanos()) {
        throw Failure.failed(
            "Only %d of %d unlocks were paid.".formatted(wallets.payments(), published));
      }
      pause(check);
    }
  }

  private static void pause(Runnable check) throws InterruptedException {
    Thread.sleep(PACE.toMillis());
    check.run();
  }

  private void check(Pipeline pipeline, RewardConsumer rewards) {
    pipeline.check();
    rewards.stopped().getNow(null);
    if (terminal.stopSignal().isRaised()) {
      throw new CancellationException();
    }
  }

  private static int count(Map<String, Object> cluster, String topic) {
    var count = new AtomicInteger();
    try (var reader = new LogReader(cluster, topic)) {
      reader.readToEnd(record -> count.incrementAndGet());
    }
    return count.get();
  }

  private void summarize(int rejects) {
    terminal.say(
        "\n%,d events (%,d of them sent twice), %,d rejects, %,d unlocks paid. Balances:\n"
            .formatted(events, events / RESEND_EVERY, rejects, wallets.payments()));
    List<Column<Balance>> columns =
        List.of(
            Column.of("player", Balance::player),
            Column.of("unlocks", Balance::unlocks),
            Column.of("points", Balance::points),
            Column.of("coins", Balance::coins),
            Column.of("keys", Balance::keys));
    try (var table = new Printer<>(Format.TABLE, columns, terminal.err())) {
      wallets.balances().forEach(table::print);
    }
    terminal.say(
        "\nNext, watch it in a browser: ./laurel demo --serve"
            + "\nOr fold a file of events: ./laurel replay --catalog examples/arena/catalog.yaml"
            + " examples/arena/events.jsonl");
  }
}
