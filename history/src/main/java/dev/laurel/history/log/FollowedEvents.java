package dev.laurel.history.log;

import dev.laurel.history.file.Row;
import dev.laurel.history.file.Stamp;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The rows of {@link LoggedEvents}, from all partitions at once and without an end. No stamp tells
 * when its import ended, since that lies ahead.
 */
public final class FollowedEvents implements AutoCloseable {
  private final CommandLog log;
  private final LogReader reader;
  private final List<PartitionWalk> walks;
  private Commands commands;

  /** The game must have a command. */
  public FollowedEvents(Map<String, Object> cluster, Topics topics) {
    log = new CommandLog(cluster, topics);
    commands = log.read();
    reader = new LogReader(cluster, topics.events());
    walks =
        IntStream.range(0, commands.deploy().partitions())
            .mapToObj(partition -> new PartitionWalk(topics, this::commandsUpTo, partition))
            .toList();
  }

  private Commands commandsUpTo(long sequence) {
    if (sequence >= commands.size()) {
      commands = log.read();
    }
    return commands;
  }

  /** Visits each row with its partition, at least up to the end that the log has now. */
  public void readToEnd(ObjIntConsumer<Row> visitor) {
    reader.readToEnd(record -> read(record, visitor));
  }

  /** Visits the next rows, waiting at most this long for any. */
  public void poll(Duration timeout, ObjIntConsumer<Row> visitor) {
    reader.poll(timeout, record -> read(record, visitor));
  }

  private void read(ConsumerRecord<byte[], byte[]> record, ObjIntConsumer<Row> visitor) {
    if (record.partition() >= walks.size()) {
      return;
    }
    PartitionWalk walk = walks.get(record.partition());
    Entry entry = walk.next(record);
    if (entry instanceof Entry.Played played && !played.event().type().startsWith("laurel.")) {
      var stamp = new Stamp(walk.receipt(), walk.lane(played), null);
      visitor.accept(
          new Row.Good(record.topic(), record.offset(), played.event(), stamp), record.partition());
    } else if (entry instanceof Entry.Unreadable unreadable) {
      visitor.accept(
          new Row.Bad(record.topic(), record.offset(), unreadable.problem()), record.partition());
    }
  }

  @Override
  public void close() {
    reader.close();
    log.close();
  }
}
