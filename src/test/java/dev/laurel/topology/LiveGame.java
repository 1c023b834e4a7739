package dev.laurel.topology;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.state.MemoryStore;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.journal.Checkpoint;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A game of its own on the test broker, seen from outside the pipeline. */
public final class LiveGame implements AutoCloseable {
  public final Topics topics = new Topics(TestBroker.newGame());
  public final Admin admin = Admin.create(TestBroker.clientSettings());
  private final KafkaProducer<byte[], byte[]> producer =
      new KafkaProducer<>(
          TestBroker.clientSettings(), new ByteArraySerializer(), new ByteArraySerializer());

  public static ConditionFactory patiently() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofMinutes(2));
  }

  /** A catalog with these achievements, one to a line. */
  public String yaml(String... achievements) {
    return "game: %s\nevents:\n  fed: {amount: {type: int, default: 1}}\nachievements:\n  %s\n"
        .formatted(topics.game(), String.join("\n  ", achievements));
  }

  public Catalog catalog(String... achievements) {
    return Catalog.load(List.of(new CatalogFile("game.yaml", yaml(achievements))));
  }

  public static String fed(String player, int number) {
    return fed(player, number, 1_700_000_000_000L + number);
  }

  public static String fed(String player, int number, long time) {
    return "{\"id\": \"e%d\", \"player\": \"%s\", \"type\": \"fed\", \"time\": %d, \"amount\": %d}"
        .formatted(number, player, time, number % 7);
  }

  /** Sends without waiting; a null key leaves the partition to the producer. */
  @SuppressWarnings("FutureReturnValueIgnored") // A lost event shows in the test's unlocks.
  public void send(String key, String json) {
    producer.send(
        new ProducerRecord<>(
            topics.events(), key == null ? null : Topics.key(key), json.getBytes(UTF_8)));
  }

  public void feed(String player, int number) {
    send(player, fed(player, number));
  }

  /** Dated a little ahead, and so after any erase that has been carried out. */
  public void feedNow(String player, int number) {
    send(player, fed(player, number, System.currentTimeMillis() + 1_000));
  }

  public void flush() {
    producer.flush();
  }

  /** The sum of the group's committed offsets. */
  public long folded() {
    return committed().values().stream().mapToLong(OffsetAndMetadata::offset).sum();
  }

  public Map<TopicPartition, OffsetAndMetadata> committed() {
    return await(
        admin
            .listConsumerGroupOffsets(InternalNames.group(topics.game()))
            .partitionsToOffsetAndMetadata());
  }

  /** All the committed unlocks, once there are at least this many. */
  public List<Unlock> awaitUnlocks(int count) {
    flush();
    var unlocks = new ArrayList<Unlock>();
    var serde = new UnlockSerde();
    try (var reader = new LogReader(TestBroker.clientSettings(), topics.unlocks())) {
      patiently()
          .until(
              () -> {
                reader.readToEnd(record -> unlocks.add(serde.decode(record.value())));
                return unlocks.size() >= count;
              });
    }
    return unlocks;
  }

  public List<Command> commands() {
    try (var log = new CommandLog(TestBroker.clientSettings(), topics)) {
      return log.read().all();
    }
  }

  /** Whether the committed checkpoint of any partition has a journal: events not yet saved. */
  public boolean hasJournal() {
    return checkpoints().values().stream().anyMatch(all -> all.get(all.size() - 1).hasJournal());
  }

  /** Those of each partition's commits, oldest first. */
  Map<Integer, List<Checkpoint>> checkpoints() {
    var checkpoints = new HashMap<Integer, List<Checkpoint>>();
    for (var record : read(changelog())) {
      var store = new MemoryStore();
      if (record.key()[0] == 0x00) {
        store.put(record.key(), record.value());
        checkpoints
            .computeIfAbsent(record.partition(), p -> new ArrayList<>())
            .add(Checkpoint.read(store));
      }
    }
    return checkpoints;
  }

  public String changelog() {
    return InternalNames.changelog(topics, InternalNames.PLAYERS);
  }

  public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
    var records = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    try (var reader = new LogReader(TestBroker.clientSettings(), topic)) {
      reader.readToEnd(records::add);
    }
    return records;
  }

  @Override
  public void close() {
    producer.close();
    admin.close();
  }
}
