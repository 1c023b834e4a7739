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

  public Topics {
    if (!GAME.matcher(game).matches()) {
      throw new IllegalArgumentException(
          "`%s` cannot name a game: use up to 200 ASCII letters, digits, `.`, `_` and `-`."
              .formatted(game));
    }
  }

  /** The game that has a commands topic of this name, if it is the name of one. */
  public static Optional<String> gameOf(String topic) {
    return Optional.of(topic)
        .filter(name -> name.endsWith(COMMANDS))
        .map(name -> name.substring(0, name.length() - COMMANDS.length()))
        .filter(GAME.asMatchPredicate());
  }

  public String events() {
    return game + ".events";
  }

  public String commands() {
    return game + COMMANDS;
  }

  public String unlocks() {
    return game + ".unlocks";
  }

  public String notices() {
    return game + ".notices";
  }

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

  public static int partition(byte[] key, int partitions) {
    return Utils.toPositive(Utils.murmur2(key)) % partitions;
  }
}
