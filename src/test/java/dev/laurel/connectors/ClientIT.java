package dev.laurel.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.broker.TestBroker;
import dev.laurel.client.LaurelClient;
import dev.laurel.client.SendException;
import dev.laurel.client.Sent;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class ClientIT {
  private final Topics topics = new Topics(TestBroker.newGame());

  @Test
  void eventsArriveInTheirPlayersPartition() throws Exception {
    TestBroker.createTopic(topics.events(), 5);
    var sending = new ArrayList<CompletableFuture<Sent>>();
    try (LaurelClient laurel = connect()) {
      for (int i = 0; i < 200; i++) {
        sending.add(laurel.send("p" + i % 17, "delivered", Map.of("amount", i)));
      }
    }

    var stored = new ArrayList<List<?>>();
    try (var reader = new LogReader(TestBroker.clientSettings(), topics.events())) {
      var serde = new EventSerde();
      reader.readToEnd(
          record -> {
            Event event = serde.decode(record.value());
            assertThat(record.key()).isEqualTo(Topics.key(event.getPlayer()));
            assertThat(record.partition()).isEqualTo(Topics.partition(event.getPlayer(), 5));
            stored.add(List.of(event, record.partition(), record.offset()));
          });
    }
    assertThat(stored)
        .containsExactlyInAnyOrderElementsOf(
            sending.stream()
                .map(CompletableFuture::join)
                .map(sent -> List.of(sent.event(), sent.partition(), sent.offset()))
                .toList());
  }

  @Test
  void eventTooLargeForKafkaIsReportedAndTheNextIsSent() throws Exception {
    TestBroker.createTopic(topics.events(), 1);
    LaurelClient laurel = connect();

    var huge = laurel.send("ann", "wrote", Map.of("text", "x".repeat(2 << 20)));
    var next = laurel.send("ann", "login");

    assertThatThrownBy(laurel::close).hasMessageStartingWith("1 event was not sent");
    assertThat(huge).isCompletedExceptionally();
    assertThat(next.join().offset()).isZero();
  }

  @Test
  void topicThatVanishesHoldsUpNoSendAndFailsEachOne() throws Exception {
    TestBroker.createTopic(topics.events(), 1);
    LaurelClient laurel =
        LaurelClient.builder(topics.game())
            .kafkaSettings(TestBroker.clientSettings())
            .kafkaSettings(
                Map.of("max.block.ms", 300, "request.timeout.ms", 200, "delivery.timeout.ms", 300))
            .connect();
    try (Admin admin = Admin.create(TestBroker.clientSettings())) {
      admin.deleteTopics(List.of(topics.events())).all().get();
    }

    // The producer alone would wait for each in turn: an hour in all.
    var sending = IntStream.range(0, 12_000).mapToObj(i -> laurel.send("ann", "login")).toList();

    assertThatThrownBy(laurel::close).hasMessageContaining("events were not sent");
    assertThat(sending).allMatch(CompletableFuture::isDone);
  }

  @Test
  void gameThatIsNotThereIsNamed() {
    assertThatThrownBy(this::connect)
        .isInstanceOf(SendException.class)
        .hasMessageContaining("has no topic " + topics.events());
  }

  private LaurelClient connect() {
    return LaurelClient.builder(topics.game())
        .bootstrapServers(TestBroker.bootstrapServers())
        .connect();
  }
}
