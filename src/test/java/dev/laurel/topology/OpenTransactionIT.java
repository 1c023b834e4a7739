package dev.laurel.topology;

import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.SourceTopic;
import dev.laurel.offline.export.TopicExport;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.snapshot.Snapshot;
import dev.laurel.topology.setup.PipelineSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Before each test, one more event is committed behind a transaction that is still open. */
class OpenTransactionIT {
  private static final LiveGame GAME = new LiveGame();
  private static final Map<String, Object> CLUSTER = TestBroker.clientSettings();
  private static final Duration OPEN_FOR = Duration.ofMillis(700);
  @TempDir static Path folder;
  private static KafkaProducer<byte[], byte[]> stalled;
  private static int events;

  @BeforeAll
  static void begin() {
    var settings = PipelineSettings.of(CLUSTER, folder.resolve("state")).withPartitions(1);
    try (var pipeline = Pipeline.start(GAME.catalog("a: {event: fed}"), settings, remark -> {})) {
      pipeline.awaitReady();
    }
    var transactional = new HashMap<>(CLUSTER);
    transactional.put("transactional.id", GAME.topics.game());
    var bytes = new ByteArraySerializer();
    stalled = new KafkaProducer<>(transactional, bytes, bytes);
    stalled.initTransactions();
  }

  @BeforeEach
  void hideAnEvent() throws Exception {
    stalled.beginTransaction();
    byte[] aborted = LiveGame.fed("ann", 999).getBytes(UTF_8);
    stalled.send(new ProducerRecord<>(GAME.topics.events(), aborted)).get();
    GAME.feed("ann", ++events);
    GAME.flush();
  }

  @AfterAll
  static void end() {
    stalled.close();
    GAME.close();
  }

  @Test
  void readerComesToIt() {
    var seen = new ArrayList<String>();
    try (var reader = new LogReader(CLUSTER, GAME.topics.events())) {
      whileOpen(() -> reader.readToEnd(record -> seen.add(new String(record.value(), UTF_8))));
    }
    assertThat(seen).last().isEqualTo(LiveGame.fed("ann", events));
  }

  @Test
  void exportToATopicHasIt() {
    var exported = new AtomicLong();
    try (var log = new CommandLog(CLUSTER, GAME.topics);
        var export = new TopicExport(CLUSTER, GAME.topics, log.read(), TestBroker.newGame())) {
      whileOpen(
          () -> exported.set(export.run(Resources.ofThisProcess(), false, () -> {}, () -> false)));
    }
    assertThat(exported).hasValue(events);
  }

  @Test
  void snapshotHasFoldedIt() {
    var folded = new AtomicLong();
    try (var snapshot = new Snapshot(CLUSTER, GAME.topics, Map.of(), folder, done -> {})) {
      whileOpen(() -> snapshot.forEachPlayer(player -> folded.addAndGet(player.events())));
    }
    assertThat(folded).hasValue(events);
  }

  @Test
  void sourceTopicDoesNotEndBeforeIt() {
    var seen = new ArrayList<String>();
    try (var source = new SourceTopic(CLUSTER, GAME.topics.events(), TestBroker.newGame(), true)) {
      stalled.abortTransaction();
      // Takes nothing past its own idea of the end.
      patiently()
          .until(
              () -> {
                int before = seen.size();
                source.poll(
                    record -> seen.size() == before && seen.add(new String(record.value(), UTF_8)));
                return source.isAtEnd();
              });
    }
    assertThat(seen).last().isEqualTo(LiveGame.fed("ann", events));
  }

  /** A reading that does not wait is over before the transaction is. */
  private static void whileOpen(Runnable reading) {
    var later = CompletableFuture.delayedExecutor(OPEN_FOR.toMillis(), TimeUnit.MILLISECONDS);
    var abort = CompletableFuture.runAsync(stalled::abortTransaction, later);
    reading.run();
    abort.join();
  }
}
