package dev.laurel.topology.setup;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.log.command.StoredJson;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The JSON records under one key of the commands topic. They are no commands. For one thread. */
public final class KeyedRecords<T> implements AutoCloseable {
  private final Map<String, Object> cluster;
  private final String topic;
  private final byte[] key;
  private final Class<T> type;
  private final LogReader reader;
  private long latestTime;

  public KeyedRecords(Map<String, Object> cluster, Topics topics, String key, Class<T> type) {
    this.cluster = cluster;
    this.topic = topics.commands();
    this.key = key.getBytes(UTF_8);
    this.type = type;
    reader = new LogReader(cluster, topic);
  }

  /** Visits those that it has not visited before. */
  public void read(Consumer<T> visitor) {
    reader.readVisible(
        record -> {
          if (Arrays.equals(record.key(), key) && record.value() != null) {
            latestTime = record.timestamp();
            decode(record.value(), visitor);
          }
        });
  }

  /** When the last that it has read was stored. */
  public long latestTime() {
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

  public void append(T note) {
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
