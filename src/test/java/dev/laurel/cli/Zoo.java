package dev.laurel.cli;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.SentOffsets;
import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.schemas.Reject;
import dev.laurel.schemas.RejectSerde;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.OutputEncoding;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A small game for tests of encodings and of other people's tools. */
public final class Zoo implements AutoCloseable {
  public static final int PARTITIONS = 3;

  public final LiveGame live = new LiveGame();
  public final Topics topics = live.topics;
  public final List<String> remarks = new CopyOnWriteArrayList<>();

  private final Path folder;
  private final String[] achievements;
  private final KafkaProducer<byte[], byte[]> producer =
      new KafkaProducer<>(
          TestBroker.clientSettings(), new ByteArraySerializer(), new ByteArraySerializer());
  private Pipeline pipeline;

  /** Each player earns `glutton` once their amounts reach 10. */
  public Zoo(Path folder, String... more) {
    this.folder = folder;
    String glutton = "glutton: {event: fed, sum: amount, target: 10, reward: {coins: 5}}";
    achievements = Stream.concat(Stream.of(glutton), Stream.of(more)).toArray(String[]::new);
  }

  /** Stops the instance that runs, if any, and starts one. Null leaves an option out. */
  public Zoo start(String registry, OutputEncoding output) {
    stop();
    var cluster = new HashMap<>(TestBroker.clientSettings());
    if (registry != null) {
      cluster.put(SchemaRegistry.URL, registry);
    }
    var settings = PipelineSettings.of(cluster, folder.resolve(topics.game()));

    pipeline =
        Pipeline.start(
            Catalog.load(List.of(new CatalogFile("game.yaml", yaml()))),
            settings.withPartitions(PARTITIONS).withOutput(output),
            remarks::add);
    return this;
  }

  /** Its catalog with more achievements, as a file. */
  public Path draft(String... more) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "draft", ".yaml"), yaml(more));
  }

  private String yaml(String... more) {
    String[] all = Stream.concat(Stream.of(achievements), Stream.of(more)).toArray(String[]::new);
    return live.yaml(all).replace("events:", "events:\n  kill: {weapon: string}");
  }

  void stop() {
    if (pipeline != null) {
      pipeline.close();
    }
  }

  public void send(String player, byte[] value) {
    send(new ProducerRecord<>(topics.events(), Topics.key(player), value));
  }

  public void send(ProducerRecord<byte[], byte[]> record) {
    await(producer.send(record));
  }

  void awaitFolded() throws InterruptedException {
    var ends = new SentOffsets();
    live.read(topics.events()).forEach(record -> ends.add(record.partition(), record.offset()));
    new FoldWatcher(live.admin, topics).awaitFolded(ends, Duration.ofMinutes(1), left -> {});
  }

  /** The players who have earned `glutton` so far. */
  public List<String> gluttons() {
    return live.awaitUnlocks(0).stream()
        .filter(unlock -> unlock.getAchievement().equals("glutton"))
        .map(Unlock::getPlayer)
        .toList();
  }

  public void awaitGlutton(String player) {
    LiveGame.patiently().until(() -> gluttons().contains(player));
  }

  public List<Reject> rejects(String player) {
    var serde = new RejectSerde();
    return live.read(topics.rejects()).stream()
        .filter(record -> Arrays.equals(record.key(), Topics.key(player)))
        .map(record -> serde.decode(record.value()))
        .toList();
  }

  public Cli run(String input, Object... command) {
    var cluster =
        Stream.of("--game", topics.game(), "--bootstrap-server", TestBroker.bootstrapServers());
    return Cli.runWithInput(input, Stream.concat(Stream.of(command), cluster).toArray());
  }

  /** What a command prints that must succeed. */
  public String out(Object... command) {
    Cli result = run("", command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  @Override
  public void close() {
    stop();
    producer.close();
    live.close();
  }
}
