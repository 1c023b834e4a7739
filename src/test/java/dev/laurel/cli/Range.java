package dev.laurel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A game of throwing on the test broker, whose catalog is edited and deployed as by its author. */
public final class Range implements AutoCloseable {
  public static final Instant OPENING = Instant.parse("2024-01-01T00:00:00Z");

  public final LiveGame live = new LiveGame();
  public final List<String> remarks = new CopyOnWriteArrayList<>();
  private final Path folder;
  private final Map<String, String> achievements = new LinkedHashMap<>();
  private final List<Pipeline> instances = new ArrayList<>();
  private final Map<String, Integer> throwsByPlayer = new HashMap<>();
  private int files;

  public Range(Path parent) throws IOException {
    folder = Files.createDirectory(parent.resolve(live.topics.game()));
    achievements.put("opener", "{event: threw, where: item == 'ribbon'}");
  }

  /** Starts one more instance in this process. */
  public Pipeline start(Map<String, CustomMeasure> plugins) throws IOException {
    var settings =
        PipelineSettings.of(
                TestBroker.clientSettings(), folder.resolve("state-" + instances.size()))
            .withPartitions(2)
            .withPlugins(plugins);
    Pipeline pipeline =
        Pipeline.start(Catalog.load(CatalogFiles.read(draft()), plugins), settings, remarks::add);
    instances.add(pipeline);
    pipeline.awaitReady();
    return pipeline;
  }

  /** The catalog as last deployed, with these ids and rules in turn. An empty rule removes. */
  public Path draft(String... edits) throws IOException {
    var text = new StringBuilder("game: " + live.topics.game());
    text.append("\nsettle: 100ms\nevents:\n  threw: {item: string}\nachievements:\n");
    edited(edits).forEach((id, rule) -> text.append("  %s: %s\n".formatted(id, rule)));
    return write(".yaml", text.toString());
  }

  private Map<String, String> edited(String... edits) {
    var all = new LinkedHashMap<>(achievements);
    for (int i = 0; i < edits.length; i += 2) {
      all.put(edits[i], edits[i + 1]);
    }
    all.values().removeIf(String::isEmpty);
    return all;
  }

  /** Makes later drafts begin with these edits, which have been deployed. */
  public void keep(String... edits) {
    Map<String, String> all = edited(edits);
    achievements.clear();
    achievements.putAll(all);
  }

  public Cli deploy(String id, String rule, Object... options) throws IOException {
    Stream<Object> command = Stream.of("deploy", draft(id, rule), "--yes", "--wait");
    Cli done = succeed(Stream.concat(command, Stream.of(options)).toArray());
    keep(id, rule);
    return done;
  }

  /** A player's nth throw has the id {@code tN}, and is n minutes after the opening. */
  public void send(String player, String item, int count, Object... options) throws IOException {
    var rows = new StringBuilder("id,player,type,time,item\n");
    for (int i = 0; i < count; i++) {
      int number = throwsByPlayer.merge(player, 1, Integer::sum);
      rows.append(
          "t%d,%s,threw,%s,%s\n"
              .formatted(number, player, OPENING.plusSeconds(60L * number), item));
    }
    Stream<Object> command = Stream.of("send", "--wait", write(".csv", rows.toString()));
    succeed(Stream.concat(command, Stream.of(options)).toArray());
  }

  public Path write(String suffix, String text) throws IOException {
    return Files.writeString(folder.resolve("file-" + files++ + suffix), text);
  }

  public List<Unlock> unlocks(String achievement) {
    return live.awaitUnlocks(0).stream()
        .filter(unlock -> unlock.getAchievement().equals(achievement))
        .toList();
  }

  public Cli succeed(Object... command) {
    Cli result = run(command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result;
  }

  public Cli run(Object... command) {
    return runWithInput(InputStream.nullInputStream(), command);
  }

  public Cli runWithInput(InputStream input, Object... command) {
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
