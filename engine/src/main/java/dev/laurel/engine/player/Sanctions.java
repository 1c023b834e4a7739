package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.catalog.Roster;
import dev.laurel.engine.catalog.Seat;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Unlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The revokes and erases so far. A backfill meets each only in its turn, but must know them all
 * before it publishes anything. They are no part of the stored state: the commands give them back.
 */
final class Sanctions {
  private record Target(String achievement, String holder, List<String> scope) {}

  private final Map<Target, List<Amendment>> sinceFirstRevoke = new HashMap<>();
  private final Map<String, Integer> erasedAt = new HashMap<>();

  void note(Amendment amendment, int command, Roster roster) {
    if (amendment.kind() == Amendment.Kind.ERASE) {
      erasedAt.put(amendment.player(), command);
      return;
    }
    Seat seat = roster.seats().get(amendment.achievement());
    if (seat == null) {
      return;
    }
    Target target =
        target(
            seat,
            amendment.achievement(),
            amendment.owner(),
            amendment.player(),
            amendment.scope());
    if (amendment.kind() == Amendment.Kind.REVOKE || sinceFirstRevoke.containsKey(target)) {
      sinceFirstRevoke.computeIfAbsent(target, unused -> new ArrayList<>()).add(amendment);
    }
  }

  /** An erase leaves a player no bars, so each life has targets of its own. */
  private Target target(
      Seat seat, String achievement, @Nullable String owner, String player, List<String> scope) {
    String holder = owner == null || owner.isEmpty() ? erasedAt(player) + ":" + player : owner;
    return new Target(achievement, holder, seat.repeat() == Repeat.EACH ? scope : List.of());
  }

  /** The command that last erased the player, or 0. */
  int erasedAt(String player) {
    return erasedAt.isEmpty() ? 0 : erasedAt.getOrDefault(player, 0);
  }

  /** Whether its tier, or one below it, is revoked and has not been granted since. */
  boolean bar(Unlock unlock, Achievement achievement) {
    if (sinceFirstRevoke.isEmpty()) {
      return false;
    }
    List<Amendment> amendments =
        sinceFirstRevoke.getOrDefault(
            target(
                achievement.seat(),
                achievement.id(),
                unlock.owner(),
                unlock.player(),
                unlock.scope()),
            List.of());
    int granted = -1;
    for (int i = amendments.size() - 1; i >= 0; i--) {
      int position = achievement.position(amendments.get(i).tier());
      if (amendments.get(i).kind() == Amendment.Kind.GRANT) {
        granted = Math.max(granted, position);
      } else if (position > granted && position <= achievement.position(unlock.tier())) {
        return true;
      }
    }
    return false;
  }
}
