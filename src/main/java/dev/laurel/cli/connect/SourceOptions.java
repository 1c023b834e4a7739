package dev.laurel.cli.connect;

import dev.laurel.admin.LiveLog;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.log.kafka.SourceTopic;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code send} that make it read a topic. */
final class SourceOptions {
  @Option(
      names = "--from-topic",
      paramLabel = "TOPIC",
      description = "Instead of files, follow a topic of JSON or registered Avro.")
  private @Nullable String topic;

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description = "The consumer group that keeps its place. Default: laurel-bridge.GAME.TOPIC")
  private @Nullable String group;

  @Option(names = "--from-beginning", description = "Read the topic again from its start.")
  private boolean fromBeginning;

  @Option(names = "--exit", description = "Stop at the end of the topic, as --wait also does.")
  private boolean exit;

  boolean given() {
    return topic != null;
  }

  boolean exits() {
    return exit;
  }

  void check(boolean hasFiles) {
    if (given() == hasFiles) {
      throw Failure.usage("Give either files (- for a stream), or --from-topic TOPIC.");
    }
    if (hasFiles && (group != null || fromBeginning || exit)) {
      throw Failure.usage("--group, --from-beginning and --exit go with --from-topic.");
    }
  }

  SourceTopic open(LiveLog log) {
    String name = String.valueOf(topic);
    if (name.equals(log.topics().events())) {
      throw Failure.usage(name + " is where the events go. Name a topic of the game's own.");
    }
    String byDefault = "laurel-bridge." + log.topics().game() + "." + name;
    try {
      return new SourceTopic(log.cluster(), name, group == null ? byDefault : group, fromBeginning);
    } catch (UnknownTopicOrPartitionException missing) {
      throw Failure.usage("The cluster has no topic " + name + ". Check --from-topic.");
    }
  }
}
