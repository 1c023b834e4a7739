package dev.laurel.transfer;

import dev.laurel.admin.LiveLog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.row.FingerprintCounts;
import dev.laurel.formats.row.Row;
import dev.laurel.log.decode.EntryReader;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.OffsetRange;
import dev.laurel.log.wire.Entry;
import dev.laurel.topology.recovery.Upgrade;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;

/**
 * Keeps a row that release 0.1.0 sent from counting again, now that it is read as another event.
 * The first such row has the log searched, as far as that release wrote it. For one thread.
 */
final class FormerEvents {
  /** How far an event's time may be ahead of its receipt, and brokers' clocks apart. */
  private static final long MARGIN = Duration.ofHours(1).toMillis();

  private static final int REPLACED = 1;

  private final LiveLog log;
  private final FingerprintCounts identities = new FingerprintCounts();
  private boolean searched;

  /** Retention may have deleted an event with a time up to this. */
  private long lostUntil = Long.MIN_VALUE;

  FormerEvents(LiveLog log) {
    this.log = log;
  }

  /** The row, or the resend that it is of what was sent then, or why that cannot be told. */
  Row check(Row.Good row) {
    Event formerly = row.formerly();
    if (formerly == null) {
      return row;
    }
    if (!searched) {
      searched = true;
      Upgrade.endOfFirstRelease(log.cluster(), log.topics()).ifPresent(this::search);
    }
    if (identities.countOf(FingerprintCounts.identity(formerly)) > 0) {
      identities.count(replaced(row));
      var resend =
          new Event(
              formerly.id(),
              formerly.player(),
              formerly.type(),
              formerly.time(),
              row.event().attributes());
      return new Row.Good(row.file(), row.line(), resend, null);
    }
    if (formerly.time() <= lostUntil) {
      return new Row.Bad(
          row.file(),
          row.line(),
          new Problem(
              Reason.BROKEN_ENVELOPE,
              "Laurel 0.1.0 read it as another event, and the log no longer shows whether it was sent then."
                  + " If it never was, give it a plain `id`, `player` and `time` with an offset."));
    }
    return row;
  }

  /** Whether it is one more delivery of an event that an earlier row was found to have sent. */
  boolean repeatsOneSent(Row.Good row) {
    return row.formerly() != null && identities.countOf(replaced(row)) > 0;
  }

  private static long replaced(Row.Good row) {
    return FingerprintCounts.mix(FingerprintCounts.identity(row.event()), REPLACED);
  }

  private void search(long until) {
    String topic = log.topics().events();
    List<OffsetRange> ranges = OffsetRange.of(log.cluster(), topic);
    try (Admin admin = Admin.create(log.cluster());
        var reader = new LogReader(log.cluster(), topic)) {
      long[] ends =
          OffsetRange.offsets(admin, topic, ranges.size(), OffsetSpec.forTimestamp(until + MARGIN));
      for (int partition = 0; partition < ends.length; partition++) {
        OffsetRange held = ranges.get(partition);
        var entries = new EntryReader(log.topics(), partition, sequence -> log.commands());
        var receipts = new LongSummaryStatistics();
        receipts.accept(until);
        reader.readBetween(
            partition,
            held.start(),
            ends[partition] < 0 ? held.end() : ends[partition],
            record -> {
              receipts.accept(record.timestamp());
              if (entries.decode(record) instanceof Entry.Played played) {
                identities.count(FingerprintCounts.identity(played.event()));
              }
            });
        if (held.start() > 0) {
          lostUntil = Math.max(lostUntil, receipts.getMin() + MARGIN);
        }
      }
    }
  }
}
