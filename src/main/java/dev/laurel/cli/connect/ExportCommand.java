package dev.laurel.cli.connect;

import dev.laurel.admin.LiveLog;
import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.options.PluginOption;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Metered;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.formats.FileFormat;
import dev.laurel.transfer.ExportTarget;
import dev.laurel.transfer.Exporter;
import java.io.IOException;
import java.util.HashMap;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel export}. */
@Command(
    description = {
      "Write a game's events, unlocks or progress as Parquet, Avro, JSON Lines or CSV.",
      "The cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel export events --to events.parquet",
      "  laurel export unlocks --to unlocks/ --bootstrap-server kafka:9092",
      "  laurel export progress --to progress.csv",
      "  laurel export events --player ann --to ann.jsonl",
      "  laurel export events --follow --to topic:clean-events",
      "  laurel export events --to - | laurel replay --catalog next.yaml -"
    })
public final class ExportCommand extends Subcommand {
  private enum Kind {
    EVENTS,
    UNLOCKS,
    PROGRESS
  }

  @Parameters(paramLabel = "events|unlocks|progress", description = "What to export.")
  Kind kind = Kind.EVENTS;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "PATH",
      description = {
        "A .parquet, .avro, .jsonl[.gz] or .csv[.gz] file, which is replaced.",
        "FOLDER/ or topic:NAME, which gets what it does not have yet.",
        "- for standard output."
      })
  private String to = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "parquet, avro, jsonl or csv. A new folder gets parquet, and - gets jsonl.")
  private @Nullable FileFormat format;

  @Option(names = "--follow", description = "Go on sending new events to the topic.")
  private boolean follow;

  @Option(names = "--player", paramLabel = "ID", description = "Only this player's, to one file.")
  private @Nullable String player;

  @Option(
      names = "--take-backs",
      description = "Give each unlock the time at which it was taken back.")
  private boolean takeBacks;

  @Option(
      names = "--with-void",
      description = "Also give a player's void and banned events, as an access request needs.")
  private boolean withVoid;

  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private final GameOption game = new GameOption();
  @Mixin private final PluginOption plugins = new PluginOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    ExportTarget target = target();
    var cluster = new HashMap<>(clusterOptions.connect());
    // Several batches are on their way at once, and each collection of garbage copies them all.
    cluster.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1000);
    LiveLog log = LiveLog.of(cluster, game.find(cluster));
    player = player == null ? null : log.accountOf(player);
    if (target instanceof ExportTarget.Folder folder) {
      terminal.writesTo(folder.path());
    }
    String done;
    try (var bar = new Metered(terminal, "Exporting")) {
      var exporter = new Exporter(log, terminal.out(), terminal::say, bar);
      done =
          switch (kind) {
            case EVENTS -> events(exporter, target);
            case UNLOCKS -> exporter.unlocks(target, player, takeBacks);
            case PROGRESS ->
                exporter.progress((ExportTarget.Single) target, player, plugins.measures());
          };
    }
    terminal.say("Exported " + done + ".");
    return ExitCode.FINE;
  }

  private String events(Exporter exporter, ExportTarget target) throws IOException {
    if (player != null) {
      return exporter.eventsOf(player, (ExportTarget.Single) target, withVoid, plugins.measures());
    }
    return target instanceof ExportTarget.Topic topic
        ? toTopic(exporter, topic.name())
        : exporter.events(target);
  }

  private String toTopic(Exporter exporter, String name) {
    Runnable caughtUp =
        () -> {
          if (follow) {
            terminal.result(
                "following %s into %s".formatted(exporter.log().topics().events(), name));
          }
        };
    return exporter.topic(name, follow, caughtUp, terminal.stopSignal().listen()::isRaised);
  }

  private ExportTarget target() {
    ExportTarget target = ExportTarget.of(to, format);
    boolean toTopic = target instanceof ExportTarget.Topic;
    if (kind == Kind.PROGRESS && !(target instanceof ExportTarget.Single)) {
      throw Failure.usage("Progress is a snapshot. Give --to a file, such as progress.parquet.");
    }
    if (player != null && !(target instanceof ExportTarget.Single)) {
      throw Failure.usage("--player writes one file. Give --to a file, such as player.jsonl.");
    }
    if (takeBacks && kind != Kind.UNLOCKS) {
      throw Failure.usage("--take-backs goes with `export unlocks`.");
    }
    if (withVoid && (kind != Kind.EVENTS || player == null)) {
      throw Failure.usage("--with-void goes with `export events --player`.");
    }
    if (toTopic && kind != Kind.EVENTS) {
      throw Failure.usage("Only events go to a topic. Unlocks have theirs already.");
    }
    if (follow && !toTopic) {
      throw Failure.usage(
          "--follow needs --to topic:NAME. To keep a folder up to date, export to it again.");
    }
    return target;
  }
}
