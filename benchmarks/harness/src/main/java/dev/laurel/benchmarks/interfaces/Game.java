package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static java.util.Objects.requireNonNull;

import dev.laurel.benchmarks.Agreement;
import dev.laurel.benchmarks.interfaces.Shell.Printed;
import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.rig.Resources;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.rig.UnlockReader;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.client.LaurelClient;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one broker and instance of a run, started when first needed, and a log that only grows. The
 * catalog is the main workload's, with a rank, a shared goal and an icon.
 */
final class Game implements AutoCloseable {
  static final Sizes SIZES = Sizes.of("events", 1_000, 100_000);
  static final String ICON = "<svg xmlns='http://www.w3.org/2000/svg'/>";
  private static final String MORE =
      """
        champion: {event: monster_slain, sum: damage, rank: {close: season_ended}}
        bosses: {event: boss_beaten, owner: "'world'", target: 1000000}
        honoured: {event: season_ended, target: 2, icon: honoured.svg}
      settle: 100ms
      """;
  private static final Duration TO_BE_FRESH = Duration.ofSeconds(30);

  private record Live(Rig rig, Child laurel, String url, Shell shell, EventSender sender) {}

  final Workload workload;
  final Topics topics;
  private final Scratch scratch;
  private final List<String> jvm;
  private final Events log;
  private final List<GameEvent> admitted = new ArrayList<>();
  private Facts facts = Facts.of(List.of(), List.of());
  private @Nullable Live live;
  private int sent;
  private int checked;
  private int deploys;
  private long visits;

  Game(Scratch scratch, long seed, List<String> jvm) {
    this.scratch = scratch;
    this.jvm = jvm;
    workload = Logs.workload(seed, 0);
    topics = new Topics(workload.game());
    log = workload.log();
  }

  private Live live() throws Exception {
    if (live == null) {
      int cores = Runtime.getRuntime().availableProcessors();
      var rig = new Rig(scratch, new Resources("2g", cores, jvm));
      Child laurel = rig.start(Contender.LAUREL, workload, catalog(""));
      String url = "http://127.0.0.1:" + laurel.awaitReady().replaceFirst(".*:", "");
      var sender = rig.sender(workload, Duration.ofMillis(5));
      live = new Live(rig, laurel, url, new Shell(scratch), sender);
      rig.createTopic(WriteCases.PLAIN_TOPIC);
      run("deploy --yes --wait", catalogFile(""));
    }
    return live;
  }

  /** Sends what the log lacks of so many events, and waits until they are folded. */
  void grow(int size) throws Exception {
    for (; sent < size; sent++) {
      GameEvent event = log.next();
      if (!log.wasResend()) {
        admitted.add(event);
      }
      live().sender().send(event);
    }
    live().sender().flush();
    awaitFolded();
  }

  /**
   * What is true of so many events, once the game has them, its unlocks are right and every route
   * has caught up.
   */
  Facts at(int size) throws Exception {
    if (checked < size) {
      grow(size);
      checked = size;
      List<Earned> unlocks = workload.prefix(size).unlocks();
      facts = Facts.of(admitted, unlocks);
      try (UnlockReader reader = rig().unlocks(workload)) {
        Agreement.require("The pipeline", unlocks, reader.rest());
      }
      await("/v1/rarity", "\"players\":" + facts.players() + ",");
      await("/v1/achievements/champion/standings", "\"entered\":" + facts.entered() + ",");
      await("/v1/owners/world/achievements", "\"progress\":" + facts.bosses() + ",");
    }
    return facts;
  }

  private void await(String path, String expected) throws Exception {
    long deadline = System.nanoTime() + TO_BE_FRESH.toNanos();
    while (!Request.get(path).to(url()).contains(expected) && System.nanoTime() < deadline) {
      Thread.sleep(50);
    }
    has(Request.get(path).to(url()), "%s", expected);
  }

  void stop() throws Exception {
    live().laurel().terminate();
  }

  void awaitFolded() throws Exception {
    rig().awaitFolded(live().laurel(), workload);
  }

  /** Stores new events that no rule reads, from players who are known. */
  void visit(int count) throws Exception {
    try (var client =
        LaurelClient.builder(topics.game()).kafkaSettings(rig().cluster()).connect()) {
      admitted
          .subList(0, count)
          .forEach(event -> requireNonNull(client.send(event.player(), "visit")));
    }
    visits += count;
  }

  /** Runs a command on this cluster and game. */
  Printed run(String words, Object... more) throws Exception {
    return runOn(topics, words, more);
  }

  Printed runOn(Topics game, String words, Object... more) throws Exception {
    Object servers = rig().cluster().get("bootstrap.servers");
    Stream<String> where = Stream.of("--game=" + game.game(), "--bootstrap-server=" + servers);
    return shell().run(words, Stream.concat(Stream.of(more), where).toArray());
  }

  /** A line for the catalog that no deploy has had, and that nobody earns. */
  String nextAchievement() {
    return "  added-%1$d: {event: boss_beaten, where: seconds > %1$d, target: 1000000}\n"
        .formatted(++deploys);
  }

  String catalog(String more) {
    return workload.catalog().replace("events:\n", "events:\n  season_ended: {}\n") + more + MORE;
  }

  Path catalogFile(String more) throws IOException {
    Path folder = scratch.folder("catalog");
    Files.writeString(folder.resolve("honoured.svg"), ICON);
    return Files.writeString(folder.resolve("catalog.yaml"), catalog(more));
  }

  long admitted() {
    return admitted.size() + visits;
  }

  Rig rig() throws Exception {
    return live().rig();
  }

  PlainKafka kafka() throws Exception {
    return new PlainKafka(rig().cluster());
  }

  Shell shell() throws Exception {
    return live().shell();
  }

  String url() throws Exception {
    return live().url();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    if (live != null) {
      live.sender().close();
      live.laurel().terminate();
      live.rig().close();
    }
  }
}
