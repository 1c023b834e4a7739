package dev.laurel.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laurel.engine.LaurelException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {
  @TempDir Path folder;

  @Test
  void oneBrokerAtATimeOwnsAFolderAndTheNextFindsItsRecords() throws Exception {
    Path data = folder.resolve("my data");
    try (var broker = EmbeddedBroker.start(data, 0)) {
      write(broker, "banana");
      assertThatThrownBy(() -> EmbeddedBroker.start(data, 0))
          .hasMessageStartingWith("Another Laurel is using " + data);
    }

    try (var broker = EmbeddedBroker.start(data, 0)) {
      assertThat(read(broker)).containsExactly("banana");
    }
  }

  @Test
  void busyPortIsNamedWithTheWayOut() throws Exception {
    try (var busy = new ServerSocket(0, 1, InetAddress.getAllByName(BrokerSettings.HOST)[0])) {
      assertThatThrownBy(() -> EmbeddedBroker.start(folder, busy.getLocalPort()))
          .isInstanceOf(LaurelException.class)
          .hasMessageContainingAll("port " + busy.getLocalPort(), "--kafka-port");
    }
  }

  @Test
  void folderThatKafkaWouldSplitInTwoIsRefused() {
    assertThatThrownBy(() -> EmbeddedBroker.start(folder.resolve("a,b"), 0))
        .hasMessageContaining("without a comma");
  }

  private static void write(EmbeddedBroker broker, String value) throws Exception {
    var text = new StringSerializer();
    try (var admin = Admin.create(broker.clientSettings());
        var producer = new KafkaProducer<>(broker.clientSettings(), text, text)) {
      admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1))).all().get();
      producer.send(new ProducerRecord<>("kept", value)).get();
    }
  }

  private static List<String> read(EmbeddedBroker broker) {
    var text = new StringDeserializer();
    var values = new ArrayList<String>();
    try (var consumer = new KafkaConsumer<>(broker.clientSettings(), text, text)) {
      consumer.assign(List.of(new TopicPartition("kept", 0)));
      consumer.seekToBeginning(consumer.assignment());
      await()
          .pollInSameThread()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return !values.isEmpty();
              });
    }
    return values;
  }
}
