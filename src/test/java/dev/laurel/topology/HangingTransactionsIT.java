package dev.laurel.topology;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HangingTransactionsIT {
  private static final String YAML =
      "{game: zoo, events: {fed: {}}, achievements: {keeper: {event: fed}}}";

  private final Topics topics = new Topics("zoo");
  private final List<String> said = new CopyOnWriteArrayList<>();
  @TempDir private Path folder;

  @Test
  void transactionThatItsCoordinatorForgotIsAbortedAndALiveOneIsNot() throws IOException {
    try (var broker = EmbeddedBroker.start(folder.resolve("kafka"), 0)) {
      start(broker).close();
      var lost = begin(broker, "lost");
      String changelog = InternalNames.changelog(topics, InternalNames.PLAYERS);
      for (String topic : List.of(topics.unlocks(), topics.events(), changelog)) {
        await(lost.send(new ProducerRecord<>(topic, "key", "uncommitted")));
      }
      lost.sendOffsetsToTransaction(
          Map.of(new TopicPartition(topics.events(), 0), new OffsetAndMetadata(99)), group(broker));
      lost.close(Duration.ZERO);
    }
    Utils.delete(folder.resolve("kafka/log/__transaction_state-0").toFile());

    try (var broker = EmbeddedBroker.start(folder.resolve("kafka"), 0);
        var live = begin(broker, "game-server")) {
      await(live.send(new ProducerRecord<>(topics.events(), "ann", LiveGame.fed("ann", 1))));
      try (var pipeline = start(broker);
          var unlocks = new LogReader(broker.clientSettings(), topics.unlocks())) {
        live.commitTransaction();
        var winners = new ArrayList<String>();
        patiently()
            .until(
                () -> {
                  unlocks.readVisible(one -> winners.add(new String(one.key(), UTF_8)));
                  return !winners.isEmpty();
                });

        assertThat(winners).containsExactly("ann");
      }
    }
    assertThat(said)
        .hasSize(4)
        .allMatch(line -> line.startsWith("Aborted a transaction that hung"));
  }

  private Pipeline start(EmbeddedBroker broker) {
    var settings = PipelineSettings.of(broker.clientSettings(), folder.resolve("state"));
    var catalog = Catalog.load(List.of(new CatalogFile("zoo.yaml", YAML)));
    return Pipeline.start(catalog, settings.withPartitions(1), said::add);
  }

  private static ConsumerGroupMetadata group(EmbeddedBroker broker) {
    var settings = new HashMap<>(broker.clientSettings());
    settings.put("group.id", InternalNames.group("zoo"));
    var text = new StringDeserializer();
    try (var consumer = new KafkaConsumer<>(settings, text, text)) {
      return consumer.groupMetadata();
    }
  }

  private static KafkaProducer<String, String> begin(EmbeddedBroker broker, String id) {
    var settings = new HashMap<>(broker.clientSettings());
    settings.put("transactional.id", id);
    settings.put("transaction.timeout.ms", 600_000);
    var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    producer.initTransactions();
    producer.beginTransaction();
    return producer;
  }
}
