package dev.laurel.engine.outcome;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a player's unlocks still count, to a reader that goes through the log newest
 * first. A take-back names its unlock. A revoke withdraws the first unlock that it then meets,
 * unless that has been restored since.
 */
public final class Withdrawals {
  private record Named(String achievement, @Nullable String owner, int tier, List<String> scope) {}

  private final Set<Named> revoked = new HashSet<>();
  private final Set<Named> restored = new HashSet<>();
  private final Set<Long> takenBack = new HashSet<>();

  /** Takes the next older entry, and says whether it is an unlock that still counts. */
  public boolean counts(Outcome outcome) {
    if (outcome instanceof Unlock unlock) {
      remove(restored, unlock);
      boolean isRevoked = remove(revoked, unlock);
      return !takenBack.remove(unlock.sequence()) && !isRevoked;
    }
    var notice = (Notice) outcome;
    if (notice.kind() == Notice.Kind.TAKEN_BACK) {
      takenBack.add(notice.unlockTakenBack());
    } else if (notice.isAmendment()) {
      var about = new Named(notice.achievement(), notice.owner(), notice.tier(), notice.scope());
      if (!restored.contains(about)) {
        (notice.kind() == Notice.Kind.REVOKED ? revoked : restored).add(about);
      }
    }
    return false;
  }

  /** Ask before {@link #counts}. */
  public boolean isTakenBack(Outcome outcome) {
    return takenBack.contains(outcome.sequence());
  }

  /** Whether a notice so far is about an unlock that lies further back. */
  public boolean reachFurtherBack() {
    return !revoked.isEmpty() || !restored.isEmpty() || !takenBack.isEmpty();
  }

  // A notice names no scope for what is earned once for all, and no owner for a player's share.
  private static boolean remove(Set<Named> notices, Unlock unlock) {
    return !notices.isEmpty()
        && Stream.of(unlock.owner(), null)
            .flatMap(
                owner ->
                    Stream.of(unlock.scope(), List.<String>of())
                        .map(scope -> new Named(unlock.achievement(), owner, unlock.tier(), scope)))
            .anyMatch(notices::remove);
  }
}
