package dev.laurel.benchmarks.interfaces;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The floors of what talks to Kafka: its plain clients, which decode nothing. */
record PlainKafka(Map<String, Object> cluster) {
  /** How many committed records the topic has. */
  long consume(String topic) {
    var settings = new HashMap<>(cluster);
    settings.putAll(Map.of("isolation.level", "read_committed", "auto.offset.reset", "earliest"));
    settings.putAll(Map.of("max.poll.records", 10_000, "fetch.max.wait.ms", 10));
    settings.putAll(Map.of("enable.metrics.push", false, "allow.auto.create.topics", false));
    var bytes = new ByteArrayDeserializer();
    try (var consumer = new KafkaConsumer<>(settings, bytes, bytes)) {
      List<TopicPartition> all =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      consumer.assign(all);
      Map<TopicPartition, Long> ends = consumer.endOffsets(all);
      long count = 0;
      while (ends.entrySet().stream().anyMatch(e -> consumer.position(e.getKey()) < e.getValue())) {
        count += consumer.poll(Duration.ofMillis(10)).count();
      }
      return count;
    }
  }

  /** Stores each line, keyed by its beginning, in lz4 batches. */
  void produce(String topic, List<String> lines) throws ExecutionException, InterruptedException {
    var settings = new HashMap<>(cluster);
    settings.putAll(Map.of("linger.ms", 5, "batch.size", 128 << 10, "compression.type", "lz4"));
    settings.put("max.in.flight.requests.per.connection", 1);
    var text = new StringSerializer();
    var stored = new ArrayList<Future<?>>();
    try (var producer = new KafkaProducer<>(settings, text, text)) {
      for (String line : lines) {
        String key = line.substring(0, Math.min(line.length(), 16));
        stored.add(producer.send(new ProducerRecord<>(topic, key, line)));
      }
    }
    for (Future<?> one : stored) {
      one.get();
    }
  }
}
