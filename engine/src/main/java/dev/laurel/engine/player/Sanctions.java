package dev.laurel.engine.player;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.achievement.StateBinding;
import dev.laurel.engine.catalog.StateLayout;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The revokes and erases so far. A backfill meets each only in its turn, but must know them all
 * before it publishes anything. They are no part of the stored state: the commands give them back.
 */
final class Sanctions {
  private record Target(String achievement, String holder, List<String> scope) {}

  private final Map<Target, List<Amendment>> sinceFirstRevoke = new HashMap<>();
  private final Map<String, String> mergedInto = new HashMap<>();
  private final Map<String, Integer> erasedAt = new HashMap<>();

  private IntPredicate takeBacks = command -> false;

  void takeBacks(IntPredicate ofCommand) {
    takeBacks = ofCommand;
  }

  /** Whether it tells of an owner's revoke that also takes the reward back. */
  boolean takesBack(Notice notice) {
    return notice.owner() != null && notice.command() >= 0 && takeBacks.test(notice.command());
  }

  void note(Amendment amendment, int command, StateLayout layout) {
    if (amendment.kind() == Amendment.Kind.ERASE) {
      erasedAt.put(amendment.player(), command);
      return;
    }
    StateBinding binding = layout.bindings().get(amendment.achievement());
    if (binding == null || amendment.kind() == Amendment.Kind.CREDIT) {
      return;
    }
    Target target =
        target(
            binding,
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
      StateBinding binding,
      String achievement,
      @Nullable String owner,
      String player,
      List<String> scope) {
    String holder = owner == null || owner.isEmpty() ? erasedAt(player) + ":" + player : owner;
    return new Target(achievement, holder, binding.repeat() == Repeat.EACH ? scope : List.of());
  }

  void noteMerge(String guest, String main) {
    mergedInto.put(guest, main);
  }

  /** The account that a guest was merged into, which may have been merged in its turn. */
  String mainOf(String guest) {
    return requireNonNull(mergedInto.get(guest));
  }

  /** Whom the player's events count for. */
  String accountOf(String player) {
    String account = player;
    while (!mergedInto.isEmpty() && mergedInto.containsKey(account)) {
      account = mainOf(account);
    }
    return account;
  }

  /** The command that last erased the player, or 0. */
  int erasedAt(String player) {
    return erasedAt.isEmpty() ? 0 : erasedAt.getOrDefault(player, 0);
  }

  /** Whether any tier has ever been revoked from this owner or, given none, from its player. */
  boolean everRevoked(Unlock unlock, StateBinding binding, @Nullable String owner) {
    return !amendments(unlock, binding, owner).isEmpty();
  }

  private List<Amendment> amendments(Unlock unlock, StateBinding binding, @Nullable String owner) {
    return sinceFirstRevoke.isEmpty()
        ? List.of()
        : sinceFirstRevoke.getOrDefault(
            target(binding, unlock.achievement(), owner, unlock.player(), unlock.scope()),
            List.of());
  }

  /** Whether its tier, or one below it, is revoked likewise and has not been granted since. */
  boolean bar(Unlock unlock, Achievement achievement, @Nullable String owner) {
    List<Amendment> amendments = amendments(unlock, achievement.binding(), owner);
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
