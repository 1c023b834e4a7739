package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static dev.laurel.benchmarks.interfaces.Checks.same;

import dev.laurel.benchmarks.interfaces.Logs.Log;
import dev.laurel.benchmarks.interfaces.Shell.Printed;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.client.ClientBuilder;
import dev.laurel.client.LaurelClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What stores events or commands. Each is timed until Kafka has them, and then they are folded. */
record WriteCases(Game game, Scratch scratch, Logs logs) {
  static final String PLAIN_TOPIC = "plain";
  private static final Sizes EVENTS = Sizes.of("events", 1_000, 10_000);
  private static final Sizes PLAYERS = Sizes.of("players", 1, 1_000);
  private static final String FLOOR = "a plain producer";
  private static final int MOST_IN_A_POST = 10_000;

  private interface Sender {
    /** Gets ready, and returns what sends. */
    Callable<?> of(Log log) throws Exception;
  }

  List<Case> all() {
    Map<String, ?> unlock = Map.of("player", "guest", "achievement", "honoured", "reason", "test");
    return List.of(
        amending("grant --achievement honoured", "grant"),
        amending("revoke --achievement honoured", "revoke"),
        amending("erase", "erase"),
        posting("grant", () -> unlock),
        posting("revoke", () -> unlock),
        posting("erase", () -> Map.of("player", "guest")),
        posting("deploy", this::nextCatalog),
        sending("`send`", log -> () -> game.run("send", "--order=file", log.files().events())),
        sending("`send --from-topic`", this::bridge),
        sending("`POST /v1/events`", this::post),
        sending("the game client", this::client),
        new Case("`recover`", Sizes.ONE, "consuming the commands", this::recover));
  }

  /** It comes last, since it stops the game. */
  private void recover(int size, Watch watch) throws Exception {
    watch.onlyOnce();
    game.grow(Game.SIZES.counts().get(1));
    game.stop();
    watch.laurel(() -> game.run("recover --yes"));
    same(0, game.kafka().consume(game.topics.unlocks()));
    watch.floor(() -> game.kafka().consume(game.topics.commands()));
  }

  private Case amending(String command, String kind) {
    return new Case(
        "`" + kind + " --file`",
        PLAYERS,
        FLOOR,
        (size, watch) -> {
          List<String> rows =
              IntStream.rangeClosed(0, size).mapToObj(n -> n == 0 ? "player" : "g" + n).toList();
          Path file = Files.write(scratch.folder(kind).resolve("players.csv"), rows);
          PlainKafka kafka = game.kafka();
          Printed printed = watch.laurel(() -> game.run(command + " --reason test --file", file));
          has(printed.out(), "Stored %,d %s", size, kind);
          game.awaitFolded();
          watch.floor(() -> kafka.produce(PLAIN_TOPIC, rows));
        });
  }

  private Case posting(String route, Supplier<Map<String, ?>> fields) {
    return new Case(
        "`POST /v1/admin/" + route + "`",
        Sizes.ONE,
        FLOOR,
        (size, watch) -> {
          Request request = Request.post("/v1/admin/" + route, fields.get());
          String url = game.url();
          has(watch.laurel(() -> request.to(url)), "\"command\":");
          game.awaitFolded();
          watch.floor(() -> game.kafka().produce(PLAIN_TOPIC, List.of(request.body())));
        });
  }

  /** Only reworded, so that no backfill runs beside the next case. */
  private Map<String, ?> nextCatalog() {
    String text = game.catalog("").replace("icon: honoured.svg", "name: n" + System.nanoTime());
    return Map.of("files", List.of(Map.of("name", "catalog.yaml", "text", text)));
  }

  private Case sending(String name, Sender sender) {
    return new Case(
        name,
        EVENTS,
        FLOOR,
        (size, watch) -> {
          Log log = logs.of(size);
          List<String> lines = Files.readAllLines(log.files().events());
          Callable<?> send = sender.of(log);
          long before = game.rig().records(game.topics.events());
          watch.laurel(send);
          // The pipeline adds records of its own.
          same(size, Math.min(size, game.rig().records(game.topics.events()) - before));
          game.awaitFolded();
          watch.floor(() -> game.kafka().produce(PLAIN_TOPIC, lines));
        });
  }

  private Callable<?> bridge(Log log) throws Exception {
    String topic = "source-" + UUID.randomUUID();
    game.rig().createTopic(topic);
    game.kafka().produce(topic, Files.readAllLines(log.files().events()));
    return () -> game.run("send --exit --from-topic", topic);
  }

  private Callable<?> post(Log log) throws Exception {
    List<String> lines = Files.readAllLines(log.files().events());
    var requests = new ArrayList<Request>();
    for (int from = 0; from < lines.size(); from += MOST_IN_A_POST) {
      List<String> some = lines.subList(from, Math.min(lines.size(), from + MOST_IN_A_POST));
      requests.add(new Request("POST", "/v1/events", String.join("\n", some), ""));
    }
    return () -> {
      for (Request request : requests) {
        request.to(game.url());
      }
      return requests;
    };
  }

  private Callable<?> client(Log log) throws Exception {
    List<dev.laurel.schemas.Event> events = log.events().map(EventSender::toAvro).toList();
    ClientBuilder builder =
        LaurelClient.builder(game.topics.game()).kafkaSettings(game.rig().cluster());
    return () -> {
      try (LaurelClient client = builder.connect()) {
        return events.stream().map(client::send).toList();
      }
    };
  }
}
