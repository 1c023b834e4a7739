package dev.laurel.cli.operate;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.SentOffsets;
import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.broker.ScratchFolder;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.client.LaurelClient;
import dev.laurel.client.Sent;
import dev.laurel.demo.Arena;
import dev.laurel.demo.Wallets;
import dev.laurel.demo.Wallets.Balance;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.output.Format;
import dev.laurel.output.OutputColumn;
import dev.laurel.output.OutputColumns;
import dev.laurel.output.Printer;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.Pipeline;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;

/** {@code laurel demo}: a few matches, with each unlock printed as it is paid. */
final class PrintedDemo {
  private static final int RESEND_EVERY = 20;
  // Slow enough to watch.
  private static final Duration PACE = Duration.ofMillis(10);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Terminal terminal;
  private final FormatOption format;
  private final Arena arena;
  private final int matches;
  private final Wallets wallets = new Wallets();
  private int events;

  PrintedDemo(Terminal terminal, FormatOption format, Arena arena, int matches) {
    this.terminal = terminal;
    this.format = format;
    this.arena = arena;
    this.matches = matches;
  }

  void run() throws IOException, InterruptedException {
    Catalog catalog = Arena.catalog();
    try (var scratch = ScratchFolder.create("laurel-demo");
        var broker = EmbeddedBroker.start(scratch.path().resolve("kafka"), 0);
        var pipeline =
            Pipeline.start(catalog, DemoCommand.settings(broker, scratch), terminal::say)) {
      show(new Topics(catalog.game()), broker.clientSettings(), pipeline);
    } catch (CancellationException stopped) {
      terminal.say("Stopped.");
    }
  }

  private void show(Topics topics, Map<String, Object> cluster, Pipeline pipeline)
      throws InterruptedException {
    try (Printer<Unlock> printer = format.printer(terminal, OutputColumns.unlock());
        RewardConsumer rewards = pay(topics, cluster, printer);
        Admin admin = Admin.create(cluster)) {
      Runnable check = () -> check(pipeline, rewards);
      while (!pipeline.isReady()) {
        pause(check);
      }
      terminal.say(
          "%d players play %d %s. Each line is an unlock, shown as it is paid.\n"
              .formatted(Arena.PLAYERS.size(), matches, matches == 1 ? "match" : "matches"));
      SentOffsets sent = play(topics, cluster, check);
      new FoldWatcher(admin, topics).awaitFolded(sent, PATIENCE, left -> check.run());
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
    var offsets = new SentOffsets();
    try (var laurel = LaurelClient.builder(topics.game()).kafkaSettings(cluster).connect()) {
      for (int match = 0; match < matches; match++) {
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
    List<OutputColumn<Balance>> columns =
        List.of(
            OutputColumn.of("player", Balance::player),
            OutputColumn.of("unlocks", Balance::unlocks),
            OutputColumn.of("points", Balance::points),
            OutputColumn.of("coins", Balance::coins),
            OutputColumn.of("keys", Balance::keys));
    try (var table = new Printer<>(Format.TABLE, columns, terminal.err())) {
      wallets.balances().forEach(table::print);
    }
    terminal.say(
        "\nNext, watch it in a browser: ./laurel demo --serve"
            + "\nOr fold a file of events: ./laurel replay --catalog examples/arena/catalog.yaml"
            + " examples/arena/events.jsonl");
  }
}
