package dev.laurel.log.kafka;

import dev.laurel.schemas.Topics;
import dev.laurel.schemas.wire.AnnouncedErases;
import java.util.Map;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Reads a game's reversals topic, which needs no right to read its commands. */
public final class ReversalLog {
  private ReversalLog() {}

  /** Those that are committed. A game that release 0.1.0 still runs has announced none. */
  public static AnnouncedErases erases(Map<String, Object> cluster, Topics topics) {
    var erases = new AnnouncedErases();
    try (var reader = new LogReader(cluster, topics.reversals())) {
      reader.readVisible(erases::accept);
    } catch (UnknownTopicOrPartitionException notUpgraded) {
      // The first start of this version makes the topic.
    }
    return erases;
  }
}
