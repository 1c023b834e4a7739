package dev.laurel.engine.player;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.grammar.EventTypes;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Lineage;
import java.util.LinkedHashMap;

/**
 * An unlock coming back as an event.
 *
 * @param lineage ends with its own achievement, the source
 */
record UnlockEvent(Unlock unlock, Achievement source, Lineage lineage) {
  Event event() {
    var attributes = new LinkedHashMap<String, Object>();
    attributes.put("achievement", unlock.achievement());
    attributes.put("tier", (long) unlock.tier());
    attributes.put("points", unlock.points());
    attributes.put("tags", unlock.tags());
    if (unlock.owner() != null) {
      attributes.put("owner", unlock.owner());
    }
    if (unlock.place() != null) {
      attributes.put("place", (long) unlock.place());
    }
    String id = unlock.event() == null ? "" : unlock.event();
    return new Event(
        id, unlock.player(), EventTypes.UNLOCK, unlock.time(), Attributes.of(attributes));
  }

  /** Whether the achievement is to ignore it, which is what keeps rules on unlocks from looping. */
  boolean isHiddenFrom(Achievement achievement) {
    Contest contest = achievement.contest();
    return lineage.includes(achievement)
        || (repeatsOnUnlocks(achievement) && repeatsOnUnlocks(source))
        || (source.ordered() && contest != null && contest.ignoresOrderedUnlocks());
  }

  private static boolean repeatsOnUnlocks(Achievement achievement) {
    return achievement.earning().repeat() == Repeat.ALWAYS
        && achievement.listensTo(EventTypes.UNLOCK);
  }
}
