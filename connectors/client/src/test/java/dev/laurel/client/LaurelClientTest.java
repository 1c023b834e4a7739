package dev.laurel.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class LaurelClientTest {
  private final CompletableFuture<Void> producerTakesEvents = new CompletableFuture<>();
  private final Semaphore taken = new Semaphore(0);
  private volatile boolean stuck;
  private final MockProducer<byte[], byte[]> kafka =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer()) {
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It must block only its caller.
        public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback then) {
          if (stuck) {
            producerTakesEvents.join();
          }
          Future<RecordMetadata> result = super.send(record, then);
          taken.release();
          return result;
        }
      };
  private final LaurelClient laurel = client(null);

  @Test
  void everyEventGetsAnIdOfItsOwnAndThePresentTime() {
    Instant before = Instant.now().minusMillis(1);
    LaurelClient another = client(null);
    IntStream.range(0, 2000)
        .parallel()
        .forEach(i -> assertThat((i % 2 == 0 ? laurel : another).send("ann", "login")).isNotNull());
    another.flush();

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
    failNext(new TimeoutException("The broker is gone."));

    assertThat(sending).isCompletedExceptionally();
    assertThatThrownBy(laurel::flush).hasMessage("1 event was not sent: The broker is gone.");
    laurel.flush();
  }

  @Test
  void failureInsideTheProducerIsThrownByClose() {
    kafka.sendException = new KafkaException("Fenced.");

    var sending = laurel.send("ann", "login");
    assertThatThrownBy(laurel::close).isInstanceOf(SendException.class);
    assertThat(sending).isCompletedExceptionally();
    assertThatThrownBy(() -> laurel.send("ann", "login")).hasMessageContaining("closed");
  }

  @Test
  void stuckProducerBlocksNoSenderAndAFullBufferIsReportedAtOnce() {
    stuck = true;
    var refused = new ArrayList<Event>();
    LaurelClient small =
        builder()
            .bufferBytes(10_000)
            .onFailure((event, cause) -> refused.add(event))
            .around(kafka, new EventSerde());

    var sending =
        IntStream.range(0, 100).mapToObj(i -> small.send("ann", "fed", Map.of("n", i))).toList();
    assertThat(sending.get(0)).isNotDone();
    assertThatThrownBy(sending.get(99)::join)
        .hasMessageContaining("buffer of 10,000 bytes is full");

    producerTakesEvents.complete(null);
    small.flush();
    assertThat(Stream.concat(sent().stream(), refused.stream()))
        .extracting(event -> event.getAttributes().get("n"))
        .containsExactlyElementsOf(LongStream.range(0, 100).boxed().toList());
    assertThat(small.send(refused.get(0))).isNotCompletedExceptionally();
  }

  @Test
  void listenerThatSendsIntoTheFullBufferIsNotCalledAgain() {
    var client = new LaurelClient[1];
    client[0] =
        builder()
            .bufferBytes(1)
            .onFailure((event, cause) -> assertThat(client[0].send(event)).isDone())
            .around(kafka, new EventSerde());

    assertThat(client[0].send("ann", "login")).isCompletedExceptionally();
    assertThatThrownBy(client[0]::close).hasMessageStartingWith("1 event was not sent");
  }

  @Test
  void eventThatWaitedTooLongForTheProducerFailsWithoutWaitingAgain() {
    LaurelClient hasty =
        builder().kafkaSettings(Map.of("delivery.timeout.ms", "0")).around(kafka, new EventSerde());

    var sending = hasty.send("ann", "login");

    assertThatThrownBy(hasty::close).hasMessageContaining("Kafka took no events");
    assertThat(sending).isCompletedExceptionally();
  }

  @Test
  void listenerCanSendAFailedEventAgainAsAResend() {
    var failed = new ArrayList<Event>();
    LaurelClient listening = client((event, cause) -> failed.add(event));
    var attributes = new HashMap<>(Map.of("item", "banana"));
    var first = listening.send("ann", "delivered", attributes);
    attributes.clear();
    failNext(new TimeoutException());

    var second = listening.send(failed.get(0));
    listening.flush();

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
    failNext(new TimeoutException());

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
        .contains(entry("acks", "all"), entry("enable.idempotence", true), entry("linger.ms", 50))
        .containsEntry("max.in.flight.requests.per.connection", 1);
  }

  private LaurelClient client(FailureListener listener) {
    return builder().onFailure(listener).around(kafka, new EventSerde());
  }

  private static ClientBuilder builder() {
    return LaurelClient.builder("zoo");
  }

  private void failNext(RuntimeException cause) {
    taken.acquireUninterruptibly();
    kafka.errorNext(cause);
  }

  private List<Event> sent() {
    laurel.flush();
    var serde = new EventSerde();
    return kafka.history().stream().map(record -> serde.decode(record.value())).toList();
  }
}
