package dev.laurel.history.log;

import dev.laurel.history.format.row.Row;
import dev.laurel.history.format.row.Rows;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The events that the pipeline folds, as rows with their stamps, one partition after another. A
 * row's line is its offset. It leaves out Laurel's own records, what an erase has voided, and an
 * event outside its player's partition, of which only the copy counts. It ends where the log ended
 * when it was opened.
 */
public final class LoggedEvents implements Rows {
  private final Map<String, Object> cluster;
  private final Topics topics;
  private final Commands commands;
  private final String topic;
  private final long[] starts;
  private final long[] ends;
  private final LogReader reader;
  private final List<Place> reached = new ArrayList<>();
  private List<Place> from;
  private int partition;
  private int firstPartition;
  private int lastPartition;
  private String name = "";
  private PartitionWalk walk;
  private @Nullable Map<Long, Long> importEnds;
  private long position;

  /** The game must have a command. */
  public LoggedEvents(Map<String, Object> cluster, Topics topics, int partitions) {
    this.cluster = cluster;
    this.topics = topics;
    topic = topics.events();
    try (Admin admin = Admin.create(cluster)) {
      starts = Span.offsets(admin, topic, partitions, OffsetSpec.earliest());
      // These lie past any open transaction, which so holds back no partition's latest events.
      ends = Span.offsets(admin, topic, partitions, OffsetSpec.latest());
    }
    // After the ends, so that they stand behind every pointer before those.
    try (var log = new CommandLog(cluster, topics)) {
      commands = log.read();
    }
    lastPartition = partitions - 1;
    from = Collections.nCopies(partitions, Place.START);
    reader = new LogReader(cluster, topic);
    turnTo(0);
  }

  /** Before the first {@link #next}: reads only the partition that holds this player's events. */
  public void narrowTo(String player) {
    lastPartition = Topics.partition(player, ends.length);
    firstPartition = lastPartition;
    turnTo(lastPartition);
  }

  /**
   * Before the first {@link #next}: goes on from an earlier reading's {@link #places}, if they
   * still hold.
   */
  public boolean resume(List<Place> places) {
    if (!Place.stillHold(places, ends, commands)) {
      return false;
    }
    from = places;
    turnTo(0);
    return true;
  }

  /** After the last row. None during an import, since its end changes the rows before. */
  public List<Place> places() {
    return reached.stream().allMatch(place -> commands.importsEndedBy(place.applied()))
        ? List.copyOf(reached)
        : List.of();
  }

  private void turnTo(int next) {
    partition = next;
    name = topic + "-" + next;
    walk = walk(next, reader);
  }

  private PartitionWalk walk(int at, LogReader with) {
    with.turnTo(at, Math.max(starts[at], from.get(at).offset()));
    return new PartitionWalk(topics, sequence -> commands, at, from.get(at));
  }

  /** About how many records are left to read. */
  public long size() {
    long size = 0;
    for (int i = partition; i <= lastPartition; i++) {
      size += ends[i] - starts[i];
    }
    return size;
  }

  /** That of the rows last given. */
  public int partition() {
    return partition;
  }

  /** How many records have been read. */
  public long position() {
    return position;
  }

  /** How many records retention, or someone, has deleted from the start of the log. */
  public long deleted() {
    return Arrays.stream(starts).sum();
  }

  @Override
  public List<Row> next() {
    var rows = new ArrayList<Row>();
    while (rows.isEmpty() && partition <= lastPartition) {
      if (!reader.readMore(partition, ends[partition], record -> read(record, rows))) {
        reached.add(walk.placeAt(ends[partition]));
        if (++partition <= lastPartition) {
          turnTo(partition);
        }
      }
    }
    return rows;
  }

  private void read(ConsumerRecord<byte[], byte[]> record, List<Row> rows) {
    position++;
    Row row = walk.nextRow(record, name, lane -> importEnds().get(lane));
    if (row != null) {
      rows.add(row);
    }
  }

  /**
   * When each import ended, which is when its last partition did. A row comes before that, so the
   * first imported one costs a pass over the log.
   */
  private Map<Long, Long> importEnds() {
    if (importEnds == null) {
      var latest = new HashMap<Long, Long>();
      try (var scout = new LogReader(cluster, topic)) {
        for (int at = firstPartition; at <= lastPartition; at++) {
          PartitionWalk ahead = walk(at, scout);
          while (scout.readMore(at, ends[at], ahead::next)) {}
          if (at == firstPartition) {
            latest.putAll(ahead.importEnds());
          }
          latest.keySet().retainAll(ahead.importEnds().keySet());
          ahead
              .importEnds()
              .forEach(
                  (lane, end) ->
                      latest.computeIfPresent(lane, (same, known) -> Math.max(known, end)));
        }
      }
      importEnds = latest;
    }
    return importEnds;
  }

  @Override
  public boolean ready() {
    return true;
  }

  @Override
  public void close() {
    reader.close();
  }
}
