package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.EventTypes;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Unlock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * An unlock coming back as an event.
 *
 * @param causes its own achievement last, after those whose unlocks led to it
 */
record Echo(Unlock unlock, List<Achievement> causes) {
  static List<Achievement> causes(List<Achievement> earlier, Achievement last) {
    var causes = new ArrayList<>(earlier);
    causes.add(last);
    return causes;
  }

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
    Achievement source = causes.get(causes.size() - 1);
    return causes.stream().anyMatch(cause -> cause.number() == achievement.number())
        || (repeatsOnUnlocks(achievement) && repeatsOnUnlocks(source));
  }

  private static boolean repeatsOnUnlocks(Achievement achievement) {
    return achievement.earning().repeat() == Repeat.ALWAYS
        && achievement.listensTo(EventTypes.UNLOCK);
  }
}
