package dev.laurel.benchmarks.rig;

import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Writes events to their players' partitions, as Avro in lz4 batches. */
public final class EventSender implements AutoCloseable {
  private final KafkaProducer<byte[], Event> producer;
  private final String topic;
  private final long[] sent = new long[Broker.PARTITIONS];
  private final @Nullable GameEvent[] latest = new GameEvent[Broker.PARTITIONS];
  private volatile @Nullable Exception failure;

  EventSender(Map<String, Object> cluster, Topics topics, Duration linger) {
    var settings = new HashMap<>(cluster);
    settings.put("linger.ms", linger.toMillis());
    settings.put("batch.size", 128 << 10);
    settings.put("compression.type", "lz4");
    // A new partition may refuse the first batch and take the second; the log must be in order.
    settings.put("max.in.flight.requests.per.connection", 1);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new EventSerde());
    topic = topics.events();
  }

  /** The record that a game server would make of it. */
  public static Event toAvro(GameEvent event) {
    return new Event(
        event.id(),
        event.player(),
        event.type().name(),
        Instant.ofEpochMilli(event.time()),
        event.attributes());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps any failure.
  public void send(GameEvent event) {
    byte[] key = Topics.key(event.player());
    int partition = Topics.partition(key, sent.length);
    sent[partition]++;
    latest[partition] = event;
    producer.send(
        new ProducerRecord<>(topic, partition, key, toAvro(event)),
        (written, refused) -> {
          if (refused != null) {
            failure = refused;
          }
        });
  }

  /** Sends each partition's latest event again, which changes no unlock. */
  void resendLatest() {
    for (GameEvent event : latest) {
      if (event != null) {
        send(event);
      }
    }
    producer.flush();
  }

  /** Waits until all is written, and returns how many events each partition was sent. */
  public Map<TopicPartition, Long> flush() {
    producer.flush();
    if (failure != null) {
      throw new BenchmarkException("The broker did not take every event: " + failure);
    }
    var counts = new HashMap<TopicPartition, Long>();
    for (int partition = 0; partition < sent.length; partition++) {
      counts.put(new TopicPartition(topic, partition), sent[partition]);
    }
    return counts;
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
