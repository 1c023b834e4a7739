package dev.laurel.cli.connect;

import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.StopSignal;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.ReversalLog;
import dev.laurel.output.OutputColumn;
import dev.laurel.output.Printer;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.wire.AnnouncedErases;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel tail}. */
@Command(
    description = {
      "Follow a game's unlocks, reversals, notices or rejects.",
      "Shows only what is committed, each player's in order. The cluster is localhost:9092 unless"
          + " you name another."
    },
    footer = {
      "  laurel tail unlocks",
      "  laurel tail notices --player ann --from-beginning",
      "  laurel tail rejects --from-beginning --exit --format csv > rejects.csv"
    })
public final class TailCommand extends Subcommand {
  private enum Kind {
    UNLOCKS,
    REVERSALS,
    NOTICES,
    REJECTS
  }

  private static final Duration POLL = Duration.ofMillis(200);

  private boolean unreadable;

  @Parameters(paramLabel = "unlocks|reversals|notices|rejects", description = "What to follow.")
  private Kind kind = Kind.UNLOCKS;

  @Option(names = "--from-beginning", description = "Start with what the topic already holds.")
  private boolean fromBeginning;

  @Option(names = "--exit", description = "Stop at the end of the topic.")
  private boolean exit;

  @Option(names = "--player", paramLabel = "ID", description = "Only this player's.")
  private @Nullable String player;

  @Option(names = "--achievement", paramLabel = "ID", description = "Only this achievement's.")
  private @Nullable String achievement;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private GameOption game = new GameOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (kind == Kind.REJECTS && achievement != null) {
      throw Failure.usage("A reject belongs to no achievement. Leave out --achievement.");
    }
    Map<String, Object> cluster = clusterOptions.connect();
    Topics topics = game.find(cluster);
    TailedTopic<?> tailed =
        switch (kind) {
          case UNLOCKS -> TailedTopic.unlocks(topics);
          case REVERSALS -> TailedTopic.reversals(topics);
          case NOTICES -> TailedTopic.notices(topics);
          case REJECTS -> TailedTopic.rejects(topics);
        };
    follow(
        tailed,
        cluster,
        fromBeginning ? ReversalLog.erases(cluster, topics) : new AnnouncedErases());
    return unreadable ? ExitCode.BAD_ROWS : ExitCode.FINE;
  }

  private <T> void follow(
      TailedTopic<T> tailed, Map<String, Object> cluster, AnnouncedErases erases) {
    Predicate<T> wanted =
        only(tailed, "player", player).and(only(tailed, "achievement", achievement));
    try (var reader = LogReader.following(cluster, tailed.topic());
        Printer<T> printer = format.printer(terminal, tailed.columns())) {
      Consumer<ConsumerRecord<byte[], byte[]>> show =
          record -> {
            if (!erases.cover(record)) {
              show(record, tailed, wanted, printer);
            }
          };
      if (!fromBeginning) {
        reader.skipToEnd();
        terminal.say(
            exit
                ? "Starting at the end. Add --from-beginning to see what the topic holds."
                : "Following " + tailed.topic() + ". --from-beginning shows what came before.");
      }
      if (exit) {
        reader.readToEnd(show);
        return;
      }
      StopSignal stop = terminal.stopSignal().listen();
      while (!stop.isRaised()) {
        reader.poll(POLL, show);
        printer.flush();
      }
    }
  }

  private <T> void show(
      ConsumerRecord<byte[], byte[]> record,
      TailedTopic<T> tailed,
      Predicate<T> wanted,
      Printer<T> printer) {
    try {
      T value = tailed.decoder().apply(record.value() == null ? new byte[0] : record.value());
      if (wanted.test(value)) {
        printer.print(value);
      }
    } catch (SerializationException foreign) {
      unreadable = true;
      terminal.say(
          "%s, partition %d, offset %d: %s"
              .formatted(
                  record.topic(), record.partition(), record.offset(), foreign.getMessage()));
    }
  }

  private static <T> Predicate<T> only(
      TailedTopic<T> tailed, String name, @Nullable String wanted) {
    OutputColumn<T> column = tailed.column(name);
    return wanted == null || column == null
        ? record -> true
        : record -> wanted.equals(column.value().apply(record));
  }
}
