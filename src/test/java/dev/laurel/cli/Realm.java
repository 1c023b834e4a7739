package dev.laurel.cli;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.SentOffsets;
import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** A game with ordered achievements on the test broker, and the commands that are run on it. */
public final class Realm implements AutoCloseable {
  public static final int PARTITIONS = 12;

  public final LiveGame live = new LiveGame();
  public final Catalog catalog;
  public final Path folder;
  public final Path catalogFile;

  private final List<Pipeline> instances = new ArrayList<>();
  private int events;

  /** {@code rules} is the catalog below its game and events. */
  public Realm(Path parent, String rules) throws IOException {
    String text =
        "game: %s\nevents:\n  kill: {match: string}\n  ended: {match: string}\n  stood: {}\n%s"
            .formatted(live.topics.game(), rules);
    folder = Files.createDirectory(parent.resolve(live.topics.game()));
    catalogFile = Files.writeString(folder.resolve("game.yaml"), text);
    catalog = Catalog.load(List.of(new CatalogFile("game.yaml", text)));
  }

  /** Starts one more instance in this process. */
  public Pipeline start(int partitions) {
    Path state = folder.resolve("state-" + instances.size());
    var settings = PipelineSettings.of(TestBroker.clientSettings(), state);
    instances.add(Pipeline.start(catalog, settings.withPartitions(partitions), remark -> {}));
    return instances.get(instances.size() - 1);
  }

  public static String playerIn(int partition) {
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> "p" + number)
        .filter(player -> Topics.partition(player, PARTITIONS) == partition)
        .findFirst()
        .orElseThrow();
  }

  public String json(String player, String type, String match, Instant time) {
    return "{\"id\":\"e%d\",\"player\":\"%s\",\"type\":\"%s\",\"match\":\"%s\",\"time\":\"%s\"}"
        .formatted(events++, player, type, match, time);
  }

  public void send(String player, String type, String match, Instant time) {
    live.send(player, json(player, type, match, time));
  }

  /** The sum of the events partitions' ends, open transactions included. */
  public long appended() {
    var latest = new HashMap<TopicPartition, OffsetSpec>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      latest.put(new TopicPartition(live.topics.events(), partition), OffsetSpec.latest());
    }
    return await(live.admin.listOffsets(latest).all()).values().stream()
        .mapToLong(end -> end.offset())
        .sum();
  }

  /** Waits as {@code send --wait} does, for all that has been sent. */
  public void awaitSettled() throws InterruptedException {
    live.flush();
    new FoldWatcher(live.admin, live.topics)
        .awaitFolded(new SentOffsets(), Duration.ofMinutes(1), left -> {});
  }

  public List<Unlock> unlocks(String achievement) {
    return live.awaitUnlocks(0).stream()
        .filter(unlock -> unlock.getAchievement().equals(achievement))
        .toList();
  }

  public List<String> winners(String achievement, String match) {
    return unlocks(achievement).stream()
        .filter(unlock -> unlock.getScope().contains(match))
        .map(Unlock::getPlayer)
        .toList();
  }

  /** Every field but the sequence number, since a file's ordered unlocks come after the others. */
  public void assertThatItsExportReplaysToWhatWasPaid() {
    Path export = folder.resolve("export.jsonl");
    assertThat(run("", "export", "events", "--to", export).exitCode()).isZero();
    Cli replay = Cli.run("replay", "--catalog", catalogFile, "--format", "jsonl", export);
    Cli paid = run("", "tail", "unlocks", "--from-beginning", "--exit", "--format", "jsonl");
    assertThat(comparable(paid)).isNotEmpty().isEqualTo(comparable(replay));
  }

  private static List<String> comparable(Cli command) {
    var varying = Pattern.compile(",\"(source|sequence)\":[^,}]+");
    return command.lines().stream()
        .map(line -> varying.matcher(line).replaceAll(""))
        .sorted()
        .toList();
  }

  public Cli run(String input, Object... command) {
    var cluster =
        Stream.of(
            "--game", live.topics.game(), "--bootstrap-server", TestBroker.bootstrapServers());
    return Cli.runWithInput(input, Stream.concat(Stream.of(command), cluster).toArray());
  }

  @Override
  public void close() {
    instances.parallelStream().forEach(Pipeline::close);
    live.close();
  }
}
