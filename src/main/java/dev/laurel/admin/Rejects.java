package dev.laurel.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.Reason;
import dev.laurel.log.command.Commands;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.schemas.RejectSerde;
import dev.laurel.schemas.Topics;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Reads the newest of a game's rejects, so that a flood of them makes no answer slow. */
final class Rejects implements AutoCloseable {
  private static final int MOST_READ_OF_A_PARTITION = 20_000;

  private final Offsets offsets;
  private final LogReader reader;
  private final RejectSerde serde = new RejectSerde();
  private final Map<Integer, Long> countedUpTo = new HashMap<>();
  private final Map<Reason, Long> counts = new EnumMap<>(Reason.class);
  private boolean skipped;

  Rejects(Map<String, Object> cluster, Offsets offsets) {
    this.offsets = offsets;
    reader = new LogReader(cluster, offsets.topics().rejects());
  }

  /** Each call reads only what has come since the last. */
  synchronized Status.RejectCounts count() {
    ends()
        .forEach(
            (partition, end) -> {
              long counted = countedUpTo.getOrDefault(partition, 0L);
              long from = Math.max(counted, end - MOST_READ_OF_A_PARTITION);
              var more = new EnumMap<Reason, Long>(Reason.class);
              read(
                  partition,
                  from,
                  end,
                  (reject, record) -> more.merge(reject.reason(), 1L, Long::sum));
              more.forEach((reason, count) -> counts.merge(reason, count, Long::sum));
              skipped |= from > counted;
              countedUpTo.put(partition, end);
            });
    return new Status.RejectCounts(new EnumMap<>(counts), !skipped);
  }

  /** Newest first. */
  synchronized List<Rejected> newest(@Nullable String player, int most, Commands commands) {
    Comparator<Rejected> byAge =
        Comparator.comparing(Rejected::receipt).thenComparingLong(Rejected::offset);
    var kept = new PriorityQueue<>(byAge);
    BiConsumer<Rejected, ConsumerRecord<byte[], byte[]>> keep =
        (reject, record) -> {
          if ((player == null || player.equals(reject.player())) && !isErased(record, commands)) {
            kept.add(reject);
          }
          if (kept.size() > most) {
            kept.remove();
          }
        };
    Map<Integer, Long> ends = ends();
    // A commit marker may follow each reject.
    long reach = player == null ? 2L * most : MOST_READ_OF_A_PARTITION;
    ends.forEach(
        (partition, end) -> {
          if (player == null || Topics.partition(player, ends.size()) == partition) {
            read(partition, Math.max(0, end - reach), end, keep);
          }
        });
    return kept.stream().sorted(byAge.reversed()).toList();
  }

  /** By its key, since a record that could not be read names no player, and may still be theirs. */
  private static boolean isErased(ConsumerRecord<byte[], byte[]> record, Commands commands) {
    return record.key() != null
        && commands.erasedSince(new String(record.key(), UTF_8), record.headers());
  }

  private Map<Integer, Long> ends() {
    var ends = new HashMap<Integer, Long>();
    offsets
        .ends(List.of(offsets.topics().rejects()), IsolationLevel.READ_COMMITTED)
        .forEach((partition, end) -> ends.put(partition.partition(), end));
    return ends;
  }

  private void read(
      int partition,
      long from,
      long to,
      BiConsumer<Rejected, ConsumerRecord<byte[], byte[]>> visitor) {
    if (from >= to) {
      return;
    }
    reader.readBetween(
        partition,
        from,
        to,
        record -> {
          try {
            visitor.accept(
                Rejected.of(serde.decode(record.value() == null ? new byte[0] : record.value())),
                record);
          } catch (SerializationException foreign) {
            // It is no reject. `laurel tail rejects` tells where it lies.
          }
        });
  }

  @Override
  public synchronized void close() {
    reader.close();
  }
}
