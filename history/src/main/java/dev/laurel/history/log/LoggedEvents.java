package dev.laurel.history.log;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.history.file.Row;
import dev.laurel.history.file.Rows;
import dev.laurel.history.file.Stamp;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The events that the pipeline folds, as rows with their stamps, one partition after another. A
 * row's line is its offset. It leaves out Laurel's own records, and an event outside its player's
 * partition, of which only the copy counts. It ends where the log ended when it was opened.
 */
public final class LoggedEvents implements Rows {
  private final EventDecoder decoder = new EventDecoder();
  private final String topic;
  private final long[] starts;
  private final long[] ends;
  private final LogReader reader;
  private int partition;
  private int lastPartition;
  private String name = "";
  private long receipt = Long.MIN_VALUE;
  private long position;

  /** {@code commands} are all that the game has, at least one. */
  public LoggedEvents(Map<String, Object> cluster, Topics topics, List<Command> commands) {
    int partitions = commands.get(0).partitions();
    topic = topics.events();
    try (Admin admin = Admin.create(cluster)) {
      starts = offsets(admin, partitions, OffsetSpec.earliest());
      // These lie past any open transaction, which so holds back no partition's latest events.
      ends = offsets(admin, partitions, OffsetSpec.latest());
    }
    lastPartition = partitions - 1;
    reader = new LogReader(cluster, topic);
    turnTo(0);
  }

  private long[] offsets(Admin admin, int partitions, OffsetSpec which) {
    var asked = new HashMap<TopicPartition, OffsetSpec>();
    for (int i = 0; i < partitions; i++) {
      asked.put(new TopicPartition(topic, i), which);
    }
    var offsets = new long[partitions];
    Answers.await(admin.listOffsets(asked).all())
        .forEach((answered, info) -> offsets[answered.partition()] = info.offset());
    return offsets;
  }

  /** Before the first {@link #next}: reads only the partition that holds this player's events. */
  public void narrowTo(String player) {
    lastPartition = Topics.partition(player, ends.length);
    turnTo(lastPartition);
  }

  private void turnTo(int next) {
    partition = next;
    name = topic + "-" + next;
    receipt = Long.MIN_VALUE;
  }

  /** About how many records are left to read. */
  public long size() {
    long size = 0;
    for (int i = partition; i <= lastPartition; i++) {
      size += ends[i] - starts[i];
    }
    return size;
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
        turnTo(partition + 1);
      }
    }
    return rows;
  }

  private void read(ConsumerRecord<byte[], byte[]> record, List<Row> rows) {
    position++;
    receipt = Math.max(receipt, record.timestamp());
    try {
      Event event = decoder.decode(record.value());
      if (!event.type().startsWith("laurel.")
          && Topics.partition(event.player(), ends.length) == partition) {
        var stamp = new Stamp(receipt, Dispatch.LIVE, null);
        rows.add(new Row.Good(name, record.offset(), event, stamp));
      }
    } catch (BadEventException bad) {
      rows.add(new Row.Bad(name, record.offset(), bad.problem()));
    }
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
