package dev.laurel.rewards.kafka;

import dev.laurel.schemas.Topics;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/** The consumers that share one game's unlocks, and the topic that stores their position. */
public record RewardGroup(Topics topics, String name) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,100}");
  private static final int LONGEST_TOPIC = 249;
  private static final String INFIX = ".rewards.";
  private static final String SUFFIX = ".state";

  /** Rejects a name that cannot be part of a topic name. */
  public RewardGroup {
    int room = LONGEST_TOPIC - (topics.game() + INFIX + SUFFIX).length();
    if (!NAME.matcher(name).matches() || name.length() > room) {
      throw new IllegalArgumentException(
          "`%s` cannot name a group: use up to %d ASCII letters, digits, `.`, `_` and `-`."
              .formatted(name, Math.min(100, room)));
    }
  }

  /** Returns the group whose state topic has this name, if there is one. */
  public static Optional<RewardGroup> of(Topics topics, String topic) {
    String prefix = topics.game() + INFIX;
    return Optional.of(topic)
        .filter(name -> name.length() > prefix.length() + SUFFIX.length())
        .filter(name -> name.startsWith(prefix) && name.endsWith(SUFFIX))
        .map(name -> name.substring(prefix.length(), name.length() - SUFFIX.length()))
        .filter(NAME.asMatchPredicate())
        .map(name -> new RewardGroup(topics, name));
  }

  /** Returns the name of the group's state topic. */
  public String stateTopic() {
    return topics.game() + INFIX + name + SUFFIX;
  }

  /** Returns one partition of the state topic. */
  public TopicPartition state(int partition) {
    return new TopicPartition(stateTopic(), partition);
  }

  /** Returns one partition of the unlocks topic. */
  public TopicPartition unlocks(int partition) {
    return new TopicPartition(topics.unlocks(), partition);
  }

  /** Returns one partition of the reversals topic. */
  public TopicPartition reversals(int partition) {
    return new TopicPartition(topics.reversals(), partition);
  }

  /** Returns one partition of the notices topic. */
  public TopicPartition notices(int partition) {
    return new TopicPartition(topics.notices(), partition);
  }
}
