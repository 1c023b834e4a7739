package dev.laurel.benchmarks.interfaces;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Rule;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What plain Java makes of the game's log.
 *
 * @param points those of the {@link #BUSIEST} player
 * @param entered how many are in the rank
 * @param best the rank's highest progress
 * @param bosses the progress of the shared goal
 * @param bossBeaters how many players have added to it
 */
record Facts(
    long players,
    long unlocks,
    long points,
    long entered,
    long best,
    long bosses,
    long bossBeaters) {
  static final String BUSIEST = "player-0";

  static Facts of(List<GameEvent> admitted, List<Earned> unlocks) {
    Map<String, Long> damage = totals(admitted, "monster_slain", GameEvent::amount);
    Map<String, Long> bosses = totals(admitted, "boss_beaten", event -> 1);
    return new Facts(
        admitted.stream().map(GameEvent::player).distinct().count(),
        unlocks.size(),
        Rule.POINTS * unlocks.stream().filter(unlock -> unlock.player().equals(BUSIEST)).count(),
        damage.size(),
        damage.values().stream().reduce(0L, Long::max),
        bosses.values().stream().reduce(0L, Long::sum),
        bosses.size());
  }

  private static Map<String, Long> totals(
      List<GameEvent> events, String type, ToLongFunction<GameEvent> term) {
    return events.stream()
        .filter(event -> event.type().name().equals(type))
        .collect(groupingBy(GameEvent::player, summingLong(term)));
  }
}
