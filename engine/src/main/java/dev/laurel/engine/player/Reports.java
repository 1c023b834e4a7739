package dev.laurel.engine.player;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** Keeps the reports on one event few, since each carries the whole event. */
final class Reports {
  /** For each reason. The last says how many more there were. */
  static final int MOST = 10;

  private record Last(Event event, Problem problem, BiConsumer<Event, Problem> to) {}

  private final Map<Reason, Integer> counts = new EnumMap<>(Reason.class);
  private final Map<Reason, Last> last = new EnumMap<>(Reason.class);

  void add(Event event, Problem problem, BiConsumer<Event, Problem> to) {
    int count = counts.merge(problem.reason(), 1, Integer::sum);
    if (count < MOST) {
      to.accept(event, problem);
    } else if (count == MOST) {
      last.put(problem.reason(), new Last(event, problem, to));
    }
  }

  /** Is done with the event. */
  void finish() {
    if (counts.isEmpty()) {
      return;
    }
    last.forEach(
        (reason, report) -> {
          int more = counts.getOrDefault(reason, MOST) - MOST;
          String rest =
              more == 0
                  ? ""
                  : String.format(Locale.ROOT, " %,d more like this are not reported.", more);
          report.to().accept(report.event(), new Problem(reason, report.problem().detail() + rest));
        });
    counts.clear();
    last.clear();
  }
}
