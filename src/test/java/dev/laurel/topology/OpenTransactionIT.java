package dev.laurel.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.history.log.LogReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class OpenTransactionIT {
  @Test
  void readerOfAllThatIsCommittedWaitsOutADeadWritersTransaction() throws Exception {
    String topic = TestBroker.newGame();
    var dead = new HashMap<String, Object>(TestBroker.clientSettings());
    dead.putAll(Map.of("transactional.id", topic, "transaction.timeout.ms", 5_000));
    var text = new StringSerializer();
    var seen = new ArrayList<String>();
    try (var admin = Admin.create(TestBroker.clientSettings());
        var first = new KafkaProducer<>(dead, text, text);
        var second = new KafkaProducer<>(TestBroker.clientSettings(), text, text)) {
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
      first.initTransactions();
      first.beginTransaction();
      first.send(new ProducerRecord<>(topic, "never committed")).get();
      second.send(new ProducerRecord<>(topic, "committed")).get();
      try (var reader = new LogReader(TestBroker.clientSettings(), topic)) {
        reader.readAllCommitted(record -> seen.add(new String(record.value(), UTF_8)));
      }
    }

    assertThat(seen).containsExactly("committed");
  }
}
