package dev.laurel.benchmarks.rig;

import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.ledger.Address;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** {@code laurel connect ledger} working through a loaded topic: an unlock for each event. */
public final class LedgerRun {
  private static final String GROUP = "ledger";
  private static final long COINS = 100;
  private static final Duration COMMIT_INTERVAL = Duration.ofMillis(250);
  private static final Duration LONGEST_RUN = Duration.ofMinutes(20);

  private LedgerRun() {}

  public static Speed time(Workload workload, List<String> jvm, Scratch scratch)
      throws IOException, InterruptedException, ExecutionException, SQLException {
    var topics = new Topics(workload.game());
    try (var broker = new Broker(scratch);
        var postgres = new Postgres(scratch)) {
      load(workload, broker, topics);
      System.err.println("Running the ledger...");
      ProcessBuilder command =
          Jvm.launcher(
              jvm,
              List.of(
                  "connect",
                  "ledger",
                  "--jdbc=" + postgres.url,
                  "--group=" + GROUP,
                  "--bootstrap-server=" + broker.bootstrap()));
      command.environment().put("PGPASSWORD", postgres.password);
      Child ledger = scratch.start("ledger", command);
      ledger.awaitReady();
      Speed speed = watch(ledger, broker, workload.events());
      ledger.terminate();
      check(Address.parse(postgres.url, postgres.password), workload.events());
      return speed;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost unlock keeps the run from finishing.
  static void load(Workload workload, Broker broker, Topics topics)
      throws ExecutionException, InterruptedException {
    broker.create(topics.commands(), Map.of());
    broker.create(topics.unlocks(), Map.of());
    broker.create(topics.reversals(), Map.of());
    System.err.printf("Loading %,d unlocks...%n", workload.events());
    var settings = new HashMap<>(broker.cluster());
    settings.putAll(Map.of("linger.ms", 100, "batch.size", 128 << 10, "compression.type", "lz4"));
    settings.put("max.in.flight.requests.per.connection", 1);
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new UnlockSerde())) {
      Events log = workload.log();
      for (int i = 0; i < workload.events(); i++) {
        Unlock unlock = unlock(topics.game(), i, log.next());
        producer.send(
            new ProducerRecord<>(topics.unlocks(), Topics.key(unlock.getPlayer()), unlock));
      }
    }
  }

  /** Its id is a hash, as real ones are, so the key's index is written all over. */
  private static Unlock unlock(String game, int number, GameEvent cause) {
    byte[] seed = ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    return Unlock.newBuilder()
        .setId(UUID.nameUUIDFromBytes(seed).toString().replace("-", ""))
        .setSequence(number)
        .setGame(game)
        .setPlayer(cause.player())
        .setAchievement(cause.type().name() + "-" + cause.kind())
        .setTier(1)
        .setScope(List.of())
        .setOccurrence(1)
        .setTime(Instant.ofEpochMilli(cause.time()))
        .setEvent(cause.id())
        .setProgress((long) cause.amount())
        .setPoints(10)
        .setReward(
            number % 2 == 0 ? Map.of("coins", COINS) : Map.of("coins", COINS, "skin", "gold"))
        .setTags(List.of("combat"))
        .setContext(Map.of())
        .setSource(Source.LIVE)
        .build();
  }

  private static Speed watch(Child ledger, Broker broker, int unlocks)
      throws IOException, InterruptedException, ExecutionException {
    var stopwatch = new Stopwatch(unlocks, COMMIT_INTERVAL);
    long deadline = System.nanoTime() + LONGEST_RUN.toNanos();
    long before = 0;
    while (!stopwatch.isFinished()) {
      Thread.sleep(50);
      ledger.requireAlive();
      long committed = broker.committed(GROUP).values().stream().mapToLong(Long::longValue).sum();
      if (committed > before) {
        stopwatch.note(
            new Stopwatch.Reading(System.nanoTime(), committed, ledger.cpu(), broker.cpu()));
        before = committed;
      } else if (System.nanoTime() - deadline > 0) {
        throw ledger.failure("stalled after " + committed + " unlocks");
      }
    }
    Speed speed = stopwatch.speed();
    if (speed == null) {
      throw new BenchmarkException("That was too short to time. Give more --unlocks.");
    }
    return speed;
  }

  private static void check(Address database, int unlocks) throws SQLException {
    try (Connection connection = database.connect();
        Statement sql = connection.createStatement();
        ResultSet sum =
            sql.executeQuery("SELECT sum(amount) FROM laurel.balances WHERE name = 'coins'")) {
      if (!sum.next() || sum.getLong(1) != COINS * unlocks) {
        throw new BenchmarkException("The ledger's balances are not the sum of the unlocks.");
      }
    }
  }
}
