package dev.laurel.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.Offsets;
import dev.laurel.admin.SentOffsets;
import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.cli.Cli;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import dev.laurel.topology.task.TaskProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * A copy of the game that release 0.1.0 played and stopped, on a broker of its own. The script
 * {@code make} in {@link #FIXTURE} tells who did what.
 */
final class OldGame implements AutoCloseable {
  static final Path FIXTURE = Path.of("test/resources/upgrade/0.1.0");
  static final Topics TOPICS = new Topics("old-realm");

  /** For a command's {@code --plugins}. */
  static final Path PLUGINS = FIXTURE.resolve("plugins");

  final Path folder;
  final List<String> remarks = new CopyOnWriteArrayList<>();

  /** What 0.1.0 published. */
  final List<Unlock> paidBefore;

  private final EmbeddedBroker broker;
  private final List<Pipeline> instances = new CopyOnWriteArrayList<>();
  private int events;

  /** As 0.1.0 left it: the broker runs, and no instance does. */
  OldGame(Path folder) throws IOException {
    this.folder = folder;
    try (var zip = new ZipInputStream(Files.newInputStream(FIXTURE.resolve("game.zip")))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Path path = folder.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(path);
        } else {
          Files.copy(zip, path);
        }
      }
    }
    broker = EmbeddedBroker.start(folder.resolve("data/kafka"), 0);
    paidBefore = unlocks();
  }

  /** Running on this build, with the backfill that 0.1.0 had begun at its end. */
  static OldGame upgraded(Path folder) throws IOException {
    var game = new OldGame(folder);
    game.start();
    game.settle();
    return game;
  }

  /** Starts an instance on the local state that 0.1.0 left. */
  Pipeline start() {
    return start("data/state", remarks::add);
  }

  Pipeline start(String state, Consumer<String> onRemark) {
    Map<String, CustomMeasure> plugins = Map.of("tally", new Tally());
    Catalog catalog = Catalog.load(CatalogFiles.read(FIXTURE.resolve("catalog.yaml")), plugins);
    var settings = PipelineSettings.of(cluster(), folder.resolve(state)).withPlugins(plugins);
    Pipeline instance = Pipeline.start(catalog, settings, onRemark);
    instances.add(instance);
    return instance;
  }

  void stop() {
    instances.forEach(Pipeline::close);
    instances.clear();
  }

  /** Stops, runs {@code recover}, and folds the log again. */
  void recover() {
    stop();
    laurel("recover", "--yes");
    start();
    settle();
  }

  /**
   * Appends live events, each a player, a type and any more JSON members in single quotes: {@code
   * "jo gem 'guild': 'bats'"}. They are dated just after those of 0.1.0, unless they have a time.
   */
  void append(String... stories) {
    produce(Stream.of(stories).map(this::event).toList());
  }

  private ProducerRecord<byte[], byte[]> event(String story) {
    String[] parts = story.split(" ", 3);
    String more = parts.length == 3 ? ", " + parts[2] : "";
    String json =
        "{'player': '%s', 'type': '%s'%s%s%s}"
            .formatted(
                parts[0],
                parts[1],
                more.contains("'id'") ? "" : ", 'id': 'new-" + ++events + "'",
                more.contains("'time'") ? "" : ", 'time': '2025-01-10T13:00:00Z'",
                more);
    byte[] value = json.replace('\'', '"').getBytes(UTF_8);
    return new ProducerRecord<>(TOPICS.events(), Topics.key(parts[0]), value);
  }

  void produce(List<ProducerRecord<byte[], byte[]>> records) {
    Mirror.produce(cluster(), records);
  }

  /** Leaves only these records. */
  void mirror(
      List<ConsumerRecord<byte[], byte[]>> commands, List<ConsumerRecord<byte[], byte[]>> log) {
    Mirror.replace(
        cluster(), TOPICS, "CreateTime", Stream.concat(commands.stream(), log.stream()).toList());
  }

  /** {@linkplain #append Appends} events, and waits for all that comes of them. */
  void play(String... stories) {
    append(stories);
    settle();
  }

  /** Waits until the log is folded, no backfill is left, and the races are settled. */
  void settle() {
    try (var admin = Admin.create(cluster())) {
      var offsets = new Offsets(admin, TOPICS);
      var folding = new FoldWatcher(admin, TOPICS);
      Duration patience = Duration.ofMinutes(1);
      LiveGame.patiently()
          .until(
              () -> {
                instances.forEach(Pipeline::check);
                return offsets.committed().values().stream()
                        .flatMap(at -> TaskProgress.in(at).stream())
                        .filter(task -> task.backfills() == 0)
                        .count()
                    == 2;
              });
      folding.awaitFolded(new SentOffsets(), patience, left -> instances.forEach(Pipeline::check));
    } catch (InterruptedException stopped) {
      throw new IllegalStateException(stopped);
    }
  }

  List<Unlock> unlocks() {
    var serde = new UnlockSerde();
    return read(TOPICS.unlocks()).stream().map(record -> serde.decode(record.value())).toList();
  }

  /** The unlocks with an id that 0.1.0 did not publish, each as its {@link #label}. */
  List<String> paidSince() {
    List<String> old = paidBefore.stream().map(Unlock::getId).toList();
    return unlocks().stream()
        .filter(unlock -> !old.contains(unlock.getId()))
        .map(OldGame::label)
        .toList();
  }

  /** Such as {@code "ann mvp [m2] place 1"} or {@code "sam feast #4"}. */
  static String label(Unlock unlock) {
    return "%s %s%s%s%s%s"
        .formatted(
            unlock.getPlayer(),
            unlock.getAchievement(),
            unlock.getTier() == 1 ? "" : " tier " + unlock.getTier(),
            unlock.getScope().isEmpty() ? "" : " " + unlock.getScope(),
            unlock.getOccurrence() == 1 ? "" : " #" + unlock.getOccurrence(),
            unlock.getPlace() == null ? "" : " place " + unlock.getPlace());
  }

  List<ConsumerRecord<byte[], byte[]>> read(String topic) {
    var records = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    try (var reader = new LogReader(cluster(), topic)) {
      reader.readToEnd(records::add);
    }
    return records;
  }

  Map<String, Object> cluster() {
    return broker.clientSettings();
  }

  /** Runs a command that must succeed. */
  Cli laurel(Object... command) {
    Cli done = run(command);
    assertThat(done.exitCode()).as(done.err()).isZero();
    return done;
  }

  Cli run(Object... command) {
    var cluster = Stream.of("--bootstrap-server", broker.bootstrapServers());
    return Cli.run(Stream.concat(Stream.of(command), cluster).toArray());
  }

  @Override
  public void close() {
    try (broker) {
      stop();
    }
  }
}
