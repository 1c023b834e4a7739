package dev.laurel.benchmarks;

import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One more player in a workload's log, who plays in a few spells that are spread over all of it.
 */
final class CasualPlayer {
  static final int EVENTS = 1_000;
  private static final int SPELLS = 20;
  // With 100 events of others between two of theirs, a spell is 20 minutes of game time.
  private static final int LONGEST_STEP = 100;

  final String name;
  final List<GameEvent> events = new ArrayList<>();
  private final Events deeds;
  private final int betweenSpells;
  private final int step;

  CasualPlayer(String name, Workload workload) {
    this.name = name;
    deeds = new Workload(workload.kind(), workload.seed() + name.hashCode(), EVENTS, 1).log();
    betweenSpells = workload.events() / SPELLS;
    step = Math.min(LONGEST_STEP, workload.events() / EVENTS);
  }

  /** Their event, if one is due beside the workload's event with this number and time. */
  @Nullable GameEvent playAt(int number, long time) {
    int made = events.size();
    int inSpell = EVENTS / SPELLS;
    if (made == EVENTS || number < made / inSpell * betweenSpells + made % inSpell * step) {
      return null;
    }
    GameEvent deed = deeds.next();
    var event =
        new GameEvent(
            name + "-" + made,
            name,
            deed.type(),
            time,
            deed.kind(),
            deed.group(),
            deed.subject(),
            deed.amount());
    events.add(event);
    return event;
  }
}
