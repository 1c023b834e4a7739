package dev.laurel.recovery;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.TopicPartition;

/** A game's instances "a" and "b", in processes of their own, with one thread each. */
final class TwoInstances implements AutoCloseable {
  private final Map<String, LaurelProcess> running = new HashMap<>();
  private final LiveGame game;
  private final Path folder;
  private final Map<String, String> variables;
  private final List<String> options;

  TwoInstances(LiveGame game, Path folder, Map<String, String> variables, String... options) {
    this.game = game;
    this.folder = folder;
    this.variables = variables;
    this.options = List.of(options);
  }

  /** Returns once each has tasks. */
  void startBoth() throws IOException {
    start("a");
    start("b");
    for (LaurelProcess process : running.values()) {
      process.awaitOutput("ready");
    }
    patiently()
        .until(
            () ->
                members().stream().filter(m -> !m.assignment().topicPartitions().isEmpty()).count()
                    == 2);
  }

  LaurelProcess start(String name) throws IOException {
    var command = new ArrayList<>(List.of("run", "--http-port=0", "--threads=1"));
    command.add("--data=" + folder.resolve(name));
    command.add("--bootstrap-server=" + TestBroker.bootstrapServers());
    command.addAll(options);
    var process = LaurelProcess.startWith(variables, command.toArray());
    running.put(name, process);
    return process;
  }

  /** SIGKILL. */
  void kill(String name) throws IOException {
    running.remove(name).close();
  }

  String ownerOf(TopicPartition partition) throws IOException {
    String member =
        patiently()
            .until(
                () ->
                    members().stream()
                        .filter(m -> m.assignment().topicPartitions().contains(partition))
                        .findAny()
                        .flatMap(MemberDescription::groupInstanceId),
                Optional::isPresent)
            .orElseThrow();
    Path nameOfA = folder.resolve("a/state").resolve(group() + ".member");
    return member.startsWith(Files.readString(nameOfA)) ? "a" : "b";
  }

  private Collection<MemberDescription> members() {
    return await(game.admin.describeConsumerGroups(List.of(group())).all()).get(group()).members();
  }

  private String group() {
    return InternalNames.group(game.topics.game());
  }

  @Override
  public void close() throws IOException {
    for (LaurelProcess process : running.values()) {
      process.close();
    }
  }
}
