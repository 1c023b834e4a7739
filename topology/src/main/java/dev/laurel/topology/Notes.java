package dev.laurel.topology;

import static dev.laurel.history.log.Answers.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.history.log.LogReader;
import dev.laurel.history.log.StoredJson;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The JSON records under one key of the commands topic. They are no commands. For one thread. */
final class Notes<T> implements AutoCloseable {
  private final Map<String, Object> cluster;
  private final String topic;
  private final byte[] key;
  private final Class<T> type;
  private final LogReader reader;
  private long latestTime;

  Notes(Map<String, Object> cluster, Topics topics, String key, Class<T> type) {
    this.cluster = cluster;
    this.topic = topics.commands();
    this.key = key.getBytes(UTF_8);
    this.type = type;
    reader = new LogReader(cluster, topic);
  }

  /** Visits those that it has not visited before. */
  void read(Consumer<T> visitor) {
    reader.readVisible(
        record -> {
          if (Arrays.equals(record.key(), key) && record.value() != null) {
            latestTime = record.timestamp();
            decode(record.value(), visitor);
          }
        });
  }

  /** When the last that it has read was stored. */
  long latestTime() {
    return latestTime;
  }

  private void decode(byte[] value, Consumer<T> visitor) {
    try {
      T note = StoredJson.MAPPER.readValue(value, type);
      if (note != null) {
        visitor.accept(note);
      }
    } catch (IOException stray) {
      // Passed over, as every reader of this topic passes over what is not its own.
    }
  }

  void append(T note) {
    var bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(PlainProducer.settings(cluster), bytes, bytes)) {
      await(producer.send(new ProducerRecord<>(topic, 0, key, StoredJson.write(note))));
    }
  }

  @Override
  public void close() {
    reader.close();
  }
}
