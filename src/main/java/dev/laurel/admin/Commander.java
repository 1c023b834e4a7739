package dev.laurel.admin;

import dev.laurel.history.log.Author;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.CommandLog;
import dev.laurel.history.log.Commands;
import dev.laurel.history.log.EventWriter;
import dev.laurel.schemas.Topics;
import java.util.Map;
import org.apache.kafka.common.KafkaException;

/** Reads a game's commands, and stores new ones with their pointers. For any thread. */
final class Commander implements AutoCloseable {
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_REASON = 1_000;

  private final Map<String, Object> cluster;
  private final Topics topics;
  private final CommandLog log;

  Commander(Map<String, Object> cluster, Topics topics) {
    this.cluster = cluster;
    this.topics = topics;
    log = new CommandLog(cluster, topics);
  }

  Commands read() {
    Commands commands = log.read();
    if (commands.isEmpty()) {
      throw new AdminException(
          AdminException.Kind.UNAVAILABLE,
          topics.commands() + " holds no catalog yet. Wait until `laurel run` prints `ready`.");
    }
    return commands;
  }

  long storedAt(int sequence) {
    return log.storedAt(sequence);
  }

  static void check(Author by) {
    if (by.who().isBlank() || by.who().length() > LONGEST_NAME) {
      throw AdminException.invalid("Say who does this, in at most 200 characters.");
    }
    if (by.reason().length() > LONGEST_REASON) {
      throw AdminException.invalid("The reason is over 1,000 characters long. Shorten it.");
    }
  }

  /** False if another sender has taken its number, and nothing has changed. */
  boolean store(Command command) {
    if (!log.append(command)) {
      return false;
    }
    try (var writer = new EventWriter(cluster, topics, log.read(), (partition, offset) -> {})) {
      writer.point(command);
    } catch (KafkaException unwritten) {
      // The command stands, and a running instance writes what is missing. To report a failure
      // would invite a second try.
    }
    return true;
  }

  @Override
  public void close() {
    log.close();
  }
}
