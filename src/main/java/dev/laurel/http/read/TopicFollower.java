package dev.laurel.http.read;

import dev.laurel.log.kafka.LogReader;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Follows a topic's committed records on a thread of its own. */
final class TopicFollower implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);

  private volatile boolean closed;

  /**
   * Returns once its place is fixed: the visitor will see all that is committed from now on.
   *
   * @param earlier about how many of the last records to visit first, before it returns
   * @param failures told why, if it stops without being closed
   */
  TopicFollower(
      Map<String, Object> cluster,
      String topic,
      int earlier,
      Consumer<ConsumerRecord<byte[], byte[]>> visitor,
      Consumer<RuntimeException> failures) {
    Consumer<ConsumerRecord<byte[], byte[]>> whole =
        record -> {
          if (record.key() != null && record.value() != null) {
            visitor.accept(record);
          }
        };
    var reader = LogReader.following(cluster, topic);
    try {
      reader.skipToLast(earlier);
      reader.readVisible(whole);
    } catch (RuntimeException failure) {
      reader.close();
      throw failure;
    }
    var thread = new Thread(() -> follow(reader, whole, failures), "laurel-tail-" + topic);
    thread.setDaemon(true);
    thread.start();
  }

  private void follow(
      LogReader reader,
      Consumer<ConsumerRecord<byte[], byte[]>> visitor,
      Consumer<RuntimeException> failures) {
    try (reader) {
      while (!closed) {
        reader.poll(POLL, visitor);
      }
    } catch (RuntimeException failure) {
      if (!closed) {
        failures.accept(failure);
      }
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
