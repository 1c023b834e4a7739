package dev.laurel.admin.correct;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.StoredJson;
import dev.laurel.log.command.Targets;
import java.util.Collection;
import java.util.List;

/** Checks the players that one correction names. */
final class NamedPlayers {
  // As stored, they must fit one command with room to spare.
  private static final int MOST_BYTES = CommandLog.LARGEST_COMMAND - (1 << 20);

  private NamedPlayers() {}

  /** Their accounts, each once and in their order. */
  static List<String> check(Collection<String> given, Commands commands) {
    List<String> players =
        given.stream()
            .map(one -> commands.merges().accountOf(Targets.name("player", one)))
            .distinct()
            .toList();
    if (players.isEmpty()) {
      throw LaurelException.invalid("Name at least one player.");
    }
    requireRoomFor(players);
    return players;
  }

  static void requireRoomFor(List<String> players) {
    requireAtMostAllowed(players.size());
    if (StoredJson.write(players).length > MOST_BYTES) {
      throw tooMany("players' ids of 7 MiB");
    }
  }

  static void requireAtMostAllowed(int players) {
    if (players > Command.Correct.MOST_PLAYERS) {
      throw tooMany("100,000 players");
    }
  }

  private static LaurelException tooMany(String limit) {
    return LaurelException.invalid(
        "One correction takes %s, and this has more. Nothing was done; split it by player or by time."
            .formatted(limit));
  }
}
