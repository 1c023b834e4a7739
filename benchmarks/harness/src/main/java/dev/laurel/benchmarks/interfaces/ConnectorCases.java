package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static dev.laurel.benchmarks.interfaces.Checks.same;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.benchmarks.rig.Postgres;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.converter.LaurelConverter;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.UnlockSerde;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** What takes unlocks out of Kafka, each time as a new group, from a game with nothing else. */
final class ConnectorCases {
  private static final Sizes UNLOCKS = Sizes.of("unlocks", 100, 3_000);
  private static final int WEBHOOK_THREADS = 16;
  private static final String COPY =
      """
      CREATE TABLE laurel.a (LIKE laurel.unlocks INCLUDING ALL);
      CREATE TABLE laurel.b (LIKE laurel.reward_lines INCLUDING ALL);
      INSERT INTO laurel.a SELECT * FROM laurel.unlocks;
      INSERT INTO laurel.b SELECT * FROM laurel.reward_lines
      """;

  private final Game game;
  private final Scratch scratch;
  private final BareServer bare;
  private final Set<Integer> loaded = new HashSet<>();
  private @Nullable Postgres postgres;

  ConnectorCases(Game game, Scratch scratch, BareServer bare) {
    this.game = game;
    this.scratch = scratch;
    this.bare = bare;
  }

  List<Case> all() {
    return List.of(
        new Case("the reward consumer", UNLOCKS, "consuming the unlocks", this::rewards),
        new Case("`connect ledger`", UNLOCKS, "`INSERT … SELECT`", this::ledger),
        new Case(
            "`connect webhook`", Sizes.of("unlocks", 100, 1_000), "plain posts", this::webhook),
        new Case("`connect parked`", UNLOCKS.sameJob(), "consuming the commands", this::parked),
        new Case("the Connect converter", UNLOCKS, "decoding Avro", this::converter));
  }

  private Topics paid(int unlocks) throws Exception {
    var topics = new Topics("paid-" + unlocks);
    if (loaded.add(unlocks)) {
      game.rig().loadUnlocks(game.workload.prefix(unlocks), topics);
    }
    return topics;
  }

  private void rewards(int size, Watch watch) throws Exception {
    Topics topics = paid(size);
    var left = new CountDownLatch(size);
    RewardConsumerBuilder builder =
        RewardConsumer.builder(topics.game(), newGroup())
            .kafkaSettings(game.rig().cluster())
            .subscribe(unlock -> left.countDown());
    watch.laurel(
        () -> {
          try (RewardConsumer consumer = builder.start()) {
            return left.await(1, TimeUnit.MINUTES) && !consumer.stopped().isDone();
          }
        });
    same(0, left.getCount());
    watch.floor(() -> game.kafka().consume(topics.unlocks()));
  }

  private void ledger(int size, Watch watch) throws Exception {
    Topics topics = paid(size);
    postgres = postgres == null ? new Postgres(scratch) : postgres;
    Path password =
        Files.writeString(scratch.folder("ledger").resolve("secret"), postgres.password);
    String command = "connect ledger --exit --jdbc " + postgres.url + " --password-file";
    watch.laurel(() -> game.runOn(topics, command, password));
    try (Connection connection = postgres.connect();
        Statement sql = connection.createStatement()) {
      try (ResultSet count = sql.executeQuery("SELECT count(*) FROM laurel.unlocks")) {
        same(size, count.next() ? count.getLong(1) : 0);
      }
      watch.floor(() -> sql.execute(COPY));
      sql.execute("DROP SCHEMA laurel CASCADE");
    }
  }

  private void webhook(int size, Watch watch) throws Exception {
    Topics topics = paid(size);
    String url = bare.answering("");
    String key = "whsec_" + Base64.getEncoder().encodeToString(newGroup().getBytes(UTF_8));
    Path secret = Files.writeString(scratch.folder("webhook").resolve("secret"), key);
    String command = "connect webhook " + url + " --exit --group " + newGroup() + " --secret-file";
    watch.laurel(() -> game.runOn(topics, command, secret));
    same(size, bare.requests());
    String body =
        new String(UnlockSerde.toJson(new UnlockSerde().decode(records(topics).get(0))), UTF_8);
    Callable<String> post = () -> new Request("POST", "/", body, "").to(url);
    ExecutorService threads = Executors.newFixedThreadPool(WEBHOOK_THREADS);
    watch.floor(() -> threads.invokeAll(Collections.nCopies(size, post)));
    threads.shutdown();
    same(2L * size, bare.requests());
  }

  private void parked(int size, Watch watch) throws Exception {
    Topics topics = paid(size);
    has(watch.laurel(() -> game.runOn(topics, "connect parked")).err(), "Nothing is parked");
    watch.floor(() -> game.kafka().consume(topics.commands()));
  }

  private void converter(int size, Watch watch) throws Exception {
    Topics topics = paid(size);
    List<byte[]> records = records(topics);
    var converter = new LaurelConverter();
    Stream<SchemaAndValue> structs =
        records.stream().map(record -> converter.toConnectData(topics.unlocks(), record));
    same(size, watch.laurel(() -> structs.filter(one -> one.value() instanceof Struct).count()));
    var serde = new UnlockSerde();
    watch.floor(() -> records.forEach(serde::decode));
  }

  private List<byte[]> records(Topics topics) throws Exception {
    var records = new ArrayList<byte[]>();
    try (var reader = new LogReader(game.rig().cluster(), topics.unlocks())) {
      reader.readToEnd(record -> records.add(record.value()));
    }
    return records;
  }

  private static String newGroup() {
    return UUID.randomUUID().toString();
  }
}
