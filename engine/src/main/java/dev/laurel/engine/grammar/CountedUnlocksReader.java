package dev.laurel.engine.grammar;

import dev.laurel.engine.achievement.CountedUnlocks;
import dev.laurel.engine.achievement.Trigger;
import dev.laurel.engine.expression.Condition;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** Works out whose unlocks can matter to an achievement, from its triggers and its {@code of}. */
final class CountedUnlocksReader {
  private CountedUnlocksReader() {}

  static CountedUnlocks read(List<Trigger> triggers, Part written, Definitions definitions) {
    var ids = new HashSet<Object>();
    int slot = definitions.types().slot("achievement");
    for (Trigger trigger : triggers) {
      if (!trigger.events().contains(EventTypes.UNLOCK)) {
        continue;
      }
      var named = new HashSet<Object>();
      trigger.where().gates().stream()
          .filter(gate -> gate instanceof Condition.OneOf && gate.slot() == slot)
          .forEach(gate -> named.addAll(gate.values()));
      // In any less simple achievement, every unlock matters: it could move time on, or set off a
      // payment.
      if (triggers.size() == 1 && Stream.of("keep", "expire", "hold").noneMatch(written::has)) {
        named.addAll(OfList.achievements(written, definitions));
      }
      if (named.isEmpty()) {
        return new CountedUnlocks(null);
      }
      ids.addAll(named);
    }
    return new CountedUnlocks(ids);
  }
}
