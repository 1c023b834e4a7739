package dev.laurel.engine.outcome;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a player's unlocks still count, to a reader that goes through the log newest
 * first. A take-back names its unlock. A revoke withdraws the first unlock that it then meets,
 * unless that has been restored since.
 */
public final class Withdrawals {
  private record Named(String achievement, @Nullable String owner, int tier, List<String> scope) {}

  // Each with the sequence number of its notice.
  private final Map<Named, Long> revoked = new HashMap<>();
  private final Map<Named, Long> restored = new HashMap<>();
  private final Map<Long, Long> takenBack = new HashMap<>();

  /** Takes the next older entry, and says whether it is an unlock that still counts. */
  public boolean counts(Outcome outcome) {
    if (outcome instanceof Unlock unlock) {
      // What came after its take-back is about an earlier occurrence.
      Long end = takenBack.remove(unlock.sequence());
      long before = end == null ? Long.MAX_VALUE : end;
      remove(restored, unlock, before);
      return !remove(revoked, unlock, before) && end == null;
    }
    var notice = (Notice) outcome;
    if (notice.kind() == Notice.Kind.TAKEN_BACK) {
      takenBack.put(notice.unlockTakenBack(), notice.sequence());
    } else if (notice.isAmendment()) {
      var about = new Named(notice.achievement(), notice.owner(), notice.tier(), notice.scope());
      if (!restored.containsKey(about)) {
        (notice.kind() == Notice.Kind.REVOKED ? revoked : restored).put(about, notice.sequence());
      }
    }
    return false;
  }

  /** Ask before {@link #counts}. */
  public boolean isTakenBack(Outcome outcome) {
    return takenBack.containsKey(outcome.sequence());
  }

  /** Whether a notice so far is about an unlock that lies further back. */
  public boolean reachFurtherBack() {
    return !revoked.isEmpty() || !restored.isEmpty() || !takenBack.isEmpty();
  }

  // A notice names no scope for what is earned once for all, and no owner for a player's share.
  private static boolean remove(Map<Named, Long> notices, Unlock unlock, long before) {
    return !notices.isEmpty()
        && Stream.of(unlock.owner(), null)
            .flatMap(
                owner ->
                    Stream.of(unlock.scope(), List.<String>of())
                        .map(scope -> new Named(unlock.achievement(), owner, unlock.tier(), scope)))
            .anyMatch(
                named ->
                    notices.getOrDefault(named, Long.MAX_VALUE) < before
                        && notices.remove(named) != null);
  }
}
