package dev.laurel.log.interpreter;

import dev.laurel.formats.row.Row;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Commands;
import dev.laurel.log.kafka.LogReader;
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
  private final List<PartitionRows> partitions;
  private Commands commands;

  /** The game must have a command. */
  public FollowedEvents(Map<String, Object> cluster, Topics topics) {
    log = new CommandLog(cluster, topics);
    commands = log.read();
    reader = LogReader.following(cluster, topics.events());
    partitions =
        IntStream.range(0, commands.deploy().partitions())
            .mapToObj(
                partition ->
                    new PartitionRows(
                        topics, this::commandsUpTo, partition, new Position(), importId -> null))
            .toList();
  }

  private Commands commandsUpTo(long sequence) {
    if (sequence >= commands.size()) {
      commands = log.read();
    }
    return commands;
  }

  /** As far as the rows so far have needed them. */
  public Commands commands() {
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
    int partition = record.partition();
    if (partition < partitions.size()) {
      partitions.get(partition).read(record, row -> visitor.accept(row, partition));
    }
  }

  @Override
  public void close() {
    reader.close();
    log.close();
  }
}
