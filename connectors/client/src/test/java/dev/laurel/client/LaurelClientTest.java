package dev.laurel.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.Topics;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class LaurelClientTest {
  private final MockProducer<byte[], byte[]> kafka =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer());
  private final LaurelClient laurel = client(null);

  @Test
  void everyEventGetsAnIdOfItsOwnAndThePresentTime() {
    Instant before = Instant.now().minusMillis(1);
    LaurelClient another = client(null);
    IntStream.range(0, 2000)
        .parallel()
        .forEach(i -> assertThat((i % 2 == 0 ? laurel : another).send("ann", "login")).isNotDone());

    assertThat(sent()).hasSize(2000).extracting(Event::getId).doesNotHaveDuplicates();
    assertThat(sent().get(0).getTime()).isBetween(before, Instant.now());
  }

  @Test
  void javaValuesBecomeThoseOfAnEvent() {
    var attributes = new HashMap<String, Object>();
    attributes.put("amount", 3);
    attributes.put("weight", 0.1f);
    attributes.put("day", DayOfWeek.MONDAY);
    attributes.put("gone", null);
    attributes.put("cages", Arrays.asList(1, null, 2));
    attributes.put("at", Map.of("x", 1.5));

    assertThat(laurel.send("ann", "delivered", attributes)).isNotDone();

    assertThat(sent().get(0).getAttributes())
        .containsOnly(
            entry("amount", 3L),
            entry("weight", 0.1),
            entry("day", "MONDAY"),
            entry("cages", List.of(1L, 2L)),
            entry("at.x", 1.5));
  }

  @Test
  void eventThatCouldNotCountIsRefusedAtTheCall() {
    var loop = new HashMap<String, Object>();
    loop.put("self", loop);

    assertThatThrownBy(() -> laurel.send("", "login")).hasMessageContaining("player");
    assertThatThrownBy(() -> laurel.send("ann🍌".substring(0, 4), "login"))
        .hasMessageContaining("surrogate");
    assertThatThrownBy(() -> laurel.send("ann", "unlock")).hasMessageContaining("reserved");
    assertThatThrownBy(() -> laurel.send("ann", "laurel.tick")).hasMessageContaining("reserved");
    assertThatThrownBy(() -> laurel.send("ann", "login", Map.of("cages", new int[0])))
        .hasMessageContainingAll("`cages`", "int[]");
    assertThatThrownBy(() -> laurel.send("ann", "login", Map.of("a.b", 1, "a", Map.of("b", 2))))
        .hasMessageContaining("`a.b` is given twice");
    assertThatThrownBy(() -> laurel.send("ann", "login", loop)).hasMessageContaining("nested");
    assertThat(sent()).isEmpty();
  }

  @Test
  void failureThatNoOneListensToIsThrownByTheNextFlushOnce() {
    var sending = laurel.send("ann", "login");
    kafka.errorNext(new TimeoutException("The broker is gone."));

    assertThat(sending).isCompletedExceptionally();
    assertThatThrownBy(laurel::flush).hasMessage("1 event was not sent: The broker is gone.");
    laurel.flush();
  }

  @Test
  void failureInsideTheProducerIsThrownByClose() {
    kafka.sendException = new KafkaException("Fenced.");

    assertThat(laurel.send("ann", "login")).isCompletedExceptionally();
    assertThatThrownBy(laurel::close).isInstanceOf(SendException.class);
  }

  @Test
  void listenerCanSendAFailedEventAgainAsAResend() {
    var failed = new ArrayList<Event>();
    LaurelClient listening = client((event, cause) -> failed.add(event));
    var attributes = new HashMap<>(Map.of("item", "banana"));
    var first = listening.send("ann", "delivered", attributes);
    attributes.clear();
    kafka.errorNext(new TimeoutException());

    var second = listening.send(failed.get(0));
    listening.close();

    assertThat(first).isCompletedExceptionally();
    assertThat(second).isNotCompletedExceptionally();
    assertThat(kafka.history().get(1).value()).isEqualTo(kafka.history().get(0).value());
  }

  @Test
  void listenerThatThrowsHidesNothing() {
    LaurelClient listening =
        client(
            (event, cause) -> {
              throw new IllegalStateException();
            });
    var sending = listening.send("ann", "login");
    kafka.errorNext(new TimeoutException());

    assertThat(sending).isCompletedExceptionally();
    assertThatThrownBy(listening::flush).hasCauseInstanceOf(TimeoutException.class);
  }

  @Test
  void settingsCanTuneButNotWeakenDelivery() {
    Map<String, Object> settings =
        LaurelClient.builder("zoo")
            .kafkaSettings(Map.of("acks", "0", "enable.idempotence", false, "linger.ms", 50))
            .producerSettings();

    assertThat(settings)
        .contains(entry("acks", "all"), entry("enable.idempotence", true), entry("linger.ms", 50));
  }

  private LaurelClient client(FailureListener listener) {
    return new LaurelClient(kafka, new Topics("zoo"), new Failures(listener));
  }

  private List<Event> sent() {
    var serde = new EventSerde();
    return kafka.history().stream().map(record -> serde.decode(record.value())).toList();
  }
}
