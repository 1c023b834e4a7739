package dev.laurel.history.scenario;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One playing of some steps, with all that came out filed under the step that caused it. Ordered
 * achievements settle only at the end, so their outcomes are traced back by event or by time.
 */
final class ScenarioRun implements Outputs {
  // All are held until the end, at nearly a kilobyte each.
  private static final int MOST_OUTCOMES = 200_000;

  /** What one step caused. */
  record Yield(List<OutcomeFields> unlocks, List<OutcomeFields> notices, Set<String> problems) {}

  private record Cause(String event, long time) {}

  private final List<Scenario.Step> steps;
  private final Playthrough game;
  private final List<Yield> yields = new ArrayList<>();
  private final Map<Cause, Integer> stepOfCause = new HashMap<>();
  private boolean finishing;
  private long outcomes;

  ScenarioRun(Catalog catalog, List<Scenario.Step> steps) {
    this.steps = steps;
    game = new Playthrough(catalog, this, steps.get(steps.size() - 1).now());
  }

  Playthrough game() {
    return game;
  }

  /** Sends the events of the next so many steps. */
  void advance(int count) {
    for (Scenario.Step step : steps.subList(yields.size(), yields.size() + count)) {
      yields.add(new Yield(new ArrayList<>(), new ArrayList<>(), new LinkedHashSet<>()));
      for (Event event : step.events()) {
        stepOfCause.putIfAbsent(new Cause(event.id(), event.time()), yields.size() - 1);
        game.accept(event);
      }
    }
  }

  /** Plays the remaining steps, and settles what is ordered. */
  ScenarioRun finish() {
    advance(steps.size() - yields.size());
    finishing = true;
    game.finish();
    return this;
  }

  Yield yieldOf(int step) {
    return yields.get(step);
  }

  @Override
  public void unlock(Unlock unlock) {
    Yield caused = causedBy(unlock.event(), unlock.time());
    if (hasRoom(caused)) {
      caused.unlocks().add(OutcomeFields.of(unlock));
    }
  }

  @Override
  public void notice(Notice notice) {
    Yield caused = causedBy(notice.event(), notice.time());
    if (hasRoom(caused)) {
      caused.notices().add(OutcomeFields.of(notice));
    }
  }

  @Override
  public void problem(Event event, Problem problem) {
    causedBy(event.id(), event.time()).problems().add("bad event: " + problem.detail());
  }

  private boolean hasRoom(Yield caused) {
    if (++outcomes > MOST_OUTCOMES) {
      caused.problems().add("A scenario may cause 200,000 unlocks and notices. This has more.");
    }
    return outcomes <= MOST_OUTCOMES;
  }

  private Yield causedBy(@Nullable String event, long time) {
    int last = yields.size() - 1;
    if (!finishing) {
      return yields.get(last);
    }
    Integer sender = event == null ? null : stepOfCause.get(new Cause(event, time));
    return yields.get(
        sender != null
            ? sender
            : IntStream.range(0, last)
                .filter(i -> steps.get(i).now() >= time)
                .findFirst()
                .orElse(last));
  }
}
