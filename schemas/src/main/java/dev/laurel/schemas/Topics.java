package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.common.utils.Utils;

/** The topics of one game. */
public record Topics(String game) {
  // Kafka allows 249 characters; the rest is left for our suffixes and those of Kafka Streams.
  private static final Pattern GAME = Pattern.compile("[A-Za-z0-9._-]{1,200}");
  private static final String COMMANDS = ".commands";

  /** Rejects a name that cannot begin the names of topics. */
  public Topics {
    if (!GAME.matcher(game).matches()) {
      throw new IllegalArgumentException(
          "`%s` cannot name a game: use up to 200 ASCII letters, digits, `.`, `_` and `-`."
              .formatted(game));
    }
  }

  /** Returns the game whose commands topic has this name, if there is one. */
  public static Optional<String> gameOf(String topic) {
    return Optional.of(topic)
        .filter(name -> name.endsWith(COMMANDS))
        .map(name -> name.substring(0, name.length() - COMMANDS.length()))
        .filter(GAME.asMatchPredicate());
  }

  /** The topic that games send their events to. */
  public String events() {
    return game + ".events";
  }

  /** The topic of deploys, grants and the other commands of operators. */
  public String commands() {
    return game + COMMANDS;
  }

  /** The topic of earned unlocks, which reward consumers pay. */
  public String unlocks() {
    return game + ".unlocks";
  }

  /** The topic of take-backs and erases, which undo what was published as unlocks. */
  public String reversals() {
    return game + ".reversals";
  }

  /** The topic of progress and other news for players. */
  public String notices() {
    return game + ".notices";
  }

  /** The topic of events that did not count, each with its reason. */
  public String rejects() {
    return game + ".rejects";
  }

  /** The key of every record about this player. */
  public static byte[] key(String player) {
    return player.getBytes(UTF_8);
  }

  /** The player's partition: where Kafka's Java producer puts their {@link #key}. */
  public static int partition(String player, int partitions) {
    return partition(key(player), partitions);
  }

  /** The partition where Kafka's Java producer puts a record with this key. */
  public static int partition(byte[] key, int partitions) {
    return Utils.toPositive(Utils.murmur2(key)) % partitions;
  }
}
