package dev.laurel.history.log;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.history.format.row.Row;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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
  private final Consumer<String> erased;
  private Commands commands;

  /**
   * The game must have a command.
   *
   * @param erased hears of a player at the place in the log where they are erased
   */
  public FollowedEvents(Map<String, Object> cluster, Topics topics, Consumer<String> erased) {
    this.erased = erased;
    log = new CommandLog(cluster, topics);
    commands = log.read();
    reader = LogReader.following(cluster, topics.events());
    walks =
        IntStream.range(0, commands.deploy().partitions())
            .mapToObj(
                partition -> new PartitionWalk(topics, this::commandsUpTo, partition, Place.START))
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
    int before = walk.applied();
    Row row = walk.nextRow(record, record.topic(), lane -> null);
    if (row != null) {
      visitor.accept(row, record.partition());
    }
    for (int sequence = before + 1; sequence <= walk.applied(); sequence++) {
      if (commands.all().get(sequence) instanceof Command.Amend amend) {
        amend.amendments().stream()
            .filter(amendment -> amendment.kind() == Amendment.Kind.ERASE)
            .map(Amendment::player)
            .filter(player -> Topics.partition(player, walks.size()) == record.partition())
            .forEach(erased);
      }
    }
  }

  @Override
  public void close() {
    reader.close();
    log.close();
  }
}
