package dev.laurel.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.topology.internals.WatchedClients;
import dev.laurel.topology.setup.PipelineSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Kafka clients that a real instance works through. */
class StreamsClientsIT {
  private static final List<String> CONSUMED = new CopyOnWriteArrayList<>();
  private static final Set<String> CALLERS = ConcurrentHashMap.newKeySet();

  /** A user's interceptor. It also notes the classes that poll through it, or that make it. */
  public static final class Spy
      implements ConsumerInterceptor<byte[], byte[]>, ProducerInterceptor<byte[], byte[]> {
    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> polled) {
      polled.forEach(record -> CONSUMED.add(new String(record.value(), UTF_8)));
      noteCallers();
      return polled;
    }

    @Override
    public void configure(Map<String, ?> settings) {
      noteCallers();
    }

    private static void noteCallers() {
      StackWalker.getInstance()
          .forEach(at -> CALLERS.add(at.getClassName() + "#" + at.getMethodName()));
    }

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
      return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata stored, Exception failure) {}

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void close() {}
  }

  @AutoClose private final LiveGame game = new LiveGame();
  @TempDir private Path folder;

  /** The last assertion fails if Streams stops taking its clients from {@link WatchedClients}. */
  @Test
  void usersInterceptorSeesEachEventAndStreamsUsesLaurelsClients() {
    var cluster = new HashMap<>(TestBroker.clientSettings());
    cluster.put("consumer.interceptor.classes", Spy.class.getName());
    cluster.put("producer.interceptor.classes", Spy.class.getName());
    var settings = PipelineSettings.of(cluster, folder).withPartitions(1);
    String event =
        "{\"id\": \"e1\", \"player\": \"ann\", \"type\": \"fed\", \"time\": %d}"
            .formatted(System.currentTimeMillis());

    try (var pipeline =
        Pipeline.start(game.catalog("keeper: {event: fed}"), settings, said -> {})) {
      pipeline.awaitReady();
      game.send("ann", event);
      game.awaitUnlocks(1);
    }

    assertThat(CONSUMED).contains(event);
    String internals = WatchedClients.class.getPackageName();
    assertThat(CALLERS)
        .contains(
            internals + ".VerdictAwaitingConsumer#poll",
            internals + ".WatchedClients#getRestoreConsumer",
            internals + ".WatchedClients#getProducer");
  }
}
