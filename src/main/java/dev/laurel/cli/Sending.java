package dev.laurel.cli;

import static dev.laurel.cli.SummaryText.count;

import dev.laurel.client.LaurelClient;
import dev.laurel.client.Sent;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.player.Screen;
import dev.laurel.history.file.EventFiles;
import dev.laurel.history.file.Row;
import dev.laurel.history.log.AvroForms;
import dev.laurel.history.log.LogReader;
import dev.laurel.schemas.Reject;
import dev.laurel.schemas.RejectSerde;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of {@code send}: the rows that go to Kafka, and those that are reported instead. */
final class Sending {
  // Someone is waiting, so this gives up sooner than a game server would.
  private static final Map<String, Object> IMPATIENT =
      Map.of("request.timeout.ms", 15_000, "delivery.timeout.ms", 30_000, "max.block.ms", 30_000);

  private final Terminal terminal;
  private final Map<String, Object> cluster;
  private final Topics topics;
  private final Screen screen;
  private final ProblemPrinter problems;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private long sent;
  private long rejected;
  private long counted;

  Sending(Terminal terminal, Map<String, Object> cluster, Topics topics, Catalog catalog) {
    this.terminal = terminal;
    this.cluster = cluster;
    this.topics = topics;
    this.screen = new Screen(catalog);
    this.problems = new ProblemPrinter(terminal);
  }

  /** Returns the number of events sent, once Kafka has stored them all. */
  long send(EventFiles files, Consumer<Sent> onStored) {
    try (LaurelClient client = connect(files.size() < 0);
        var bar = Progress.ofBytes(terminal, "Sending", files.size())) {
      for (List<Row> rows = files.next(); !rows.isEmpty(); rows = files.next()) {
        for (Row row : rows) {
          if (row instanceof Row.Good good && passes(good)) {
            requireNoFailure();
            var unused = client.send(AvroForms.toAvro(good.event())).thenAccept(onStored);
            sent++;
          } else if (row instanceof Row.Bad bad) {
            report(bad.where(), bad.problem());
          }
        }
        bar.stepTo(files.position());
      }
    }
    requireNoFailure();
    return sent;
  }

  private LaurelClient connect(boolean stream) {
    return LaurelClient.builder(topics.game())
        .kafkaSettings(IMPATIENT)
        .kafkaSettings(cluster)
        .onFailure(
            (event, cause) -> {
              // A stream may be silent for hours before its next row ends the command.
              if (failure.compareAndSet(null, cause) && stream) {
                terminal.say("Event " + event.getId() + " was not stored. No more will be sent.");
              }
            })
        .connect();
  }

  /** Finds here, where the line is known, what the pipeline would say of the event alone. */
  private boolean passes(Row.Good row) {
    long rejectedBefore = rejected;
    screen.check(row.event(), System.currentTimeMillis(), problem -> report(row.where(), problem));
    return rejected == rejectedBefore;
  }

  private void requireNoFailure() {
    Exception cause = failure.get();
    if (cause != null) {
      throw Failure.failed(
          "Not every event was stored. Sending them all again is safe. "
              + Failure.of(cause).getMessage());
    }
  }

  /** Reports what the pipeline, which knows each player's past, found in the events sent. */
  void reportRejects(LogReader rejects, SentOffsets offsets) {
    var serde = new RejectSerde();
    rejects.readToEnd(
        record -> {
          Reject reject = serde.decode(record.value());
          Reason reason = Reason.valueOf(reject.getReason().name());
          if (reason != Reason.BAD_ATTRIBUTE
              && offsets.contains(reject.getPartition(), reject.getOffset())) {
            report(
                "player %s, event %s".formatted(reject.getPlayer(), reject.getEvent()),
                new Problem(reason, reject.getDetail()));
          }
        });
  }

  private void report(String where, Problem problem) {
    problems.print(where, problem);
    if (problem.reason().counts()) {
      counted++;
    } else {
      rejected++;
    }
  }

  boolean hadProblems() {
    return rejected + counted > 0;
  }

  String summary() {
    return "Sent %s to %s; %s%s."
        .formatted(
            count(sent, "event"),
            topics.events(),
            count(rejected, "reject"),
            counted == 0 ? "" : ", and " + count(counted, "problem") + " in events that counted");
  }
}
