package dev.laurel.recovery;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;

import dev.laurel.log.kafka.KafkaFutures;
import dev.laurel.schemas.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Stands in for MirrorMaker. */
final class Mirror {
  static final String TIMESTAMPS = "message.timestamp.type";

  private Mirror() {}

  /**
   * Deletes all of a two-partition game's topics, and leaves only copies of these events and
   * commands: without the commit markers, and with each record's partition, headers and timestamp.
   */
  static void replace(
      Map<String, Object> cluster,
      Topics topics,
      String timestamps,
      List<ConsumerRecord<byte[], byte[]>> records) {
    try (var admin = Admin.create(cluster)) {
      delete(
          admin,
          await(admin.listTopics().names()).stream()
              .filter(name -> name.matches("(laurel\\.)?" + topics.game() + "[.-].*"))
              .toList());
      var events =
          new NewTopic(topics.events(), 2, (short) 1)
              .configs(Map.of(TIMESTAMPS, timestamps, "retention.ms", "-1"));
      var commands =
          new NewTopic(topics.commands(), 1, (short) 1).configs(Map.of("retention.ms", "-1"));
      await(admin.createTopics(List.of(events, commands)).all());
    }
    produce(cluster, records.stream().map(Mirror::copy).toList());
  }

  private static ProducerRecord<byte[], byte[]> copy(ConsumerRecord<byte[], byte[]> one) {
    return new ProducerRecord<>(
        one.topic(), one.partition(), one.timestamp(), one.key(), one.value(), one.headers());
  }

  static void produce(Map<String, Object> cluster, List<ProducerRecord<byte[], byte[]>> records) {
    var bytes = new ByteArraySerializer();
    // One request at a time, so that a retry on a topic that is still new changes no order.
    var settings = new HashMap<>(cluster);
    settings.put("max.in.flight.requests.per.connection", 1);
    try (var producer = new KafkaProducer<>(settings, bytes, bytes)) {
      records.stream().map(producer::send).toList().forEach(KafkaFutures::await);
    }
  }

  static void delete(Admin admin, List<String> names) {
    await(admin.deleteTopics(names).all());
    patiently().until(() -> await(admin.listTopics().names()).stream().noneMatch(names::contains));
  }
}
