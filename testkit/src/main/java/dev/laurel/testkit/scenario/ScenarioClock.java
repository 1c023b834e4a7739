package dev.laurel.testkit.scenario;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.yaml.Durations;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import org.jspecify.annotations.Nullable;

/** A scenario's time, which each step moves. */
final class ScenarioClock {
  private static final long SECOND = 1_000;
  private static final String MONDAY_NOON = "2026-01-05T12:00:00";
  private static final long YEAR_10000 = 253_402_300_800_000L;

  /** The times of a step's events. */
  record EventTimes(long first, long every) {}

  private final GameClock game;
  private final Errors errors;
  private long time;
  private long latest = Long.MIN_VALUE;
  private boolean started;

  ScenarioClock(GameClock game, @Nullable Node start, Errors errors) {
    this.game = game;
    this.errors = errors;
    time = Times.parse(MONDAY_NOON, game);
    if (start != null) {
      time = instant(start);
    }
  }

  /** The latest time so far, which a late event does not take back. */
  long latest() {
    return latest;
  }

  /** Moves to the last of a step's events or, if it has none, by what it waits. */
  EventTimes advance(Mapping step, int events) {
    Node at = step.get("at");
    long usual = started && events > 0 ? SECOND : 0;
    long first = at != null ? instant(at) : time + duration(step, "after", usual);
    long every = duration(step, "every", SECOND);
    int gaps = Math.max(0, events - 1);
    if (first + (double) every * gaps >= YEAR_10000) {
      errors.add(step.place(), "This step runs past the year 9999. Check `after` and `every`.");
    } else {
      time = first + every * gaps;
    }
    latest = Math.max(latest, time);
    started |= events > 0;
    return new EventTimes(first, every);
  }

  private long instant(Node written) {
    try {
      return Times.parse(written.text(), game);
    } catch (BadEventException wrong) {
      errors.add(
          written.place(),
          Durations.millis(written.text().replace("+", "")) == Durations.NONE
              ? wrong.problem().detail()
              : "This must be a time such as 2026-01-05 18:30. For a time since the step before, write `after: 10m`.");
      return time;
    }
  }

  private long duration(Mapping step, String key, long usual) {
    Node written = step.get(key);
    if (written == null) {
      return usual;
    }
    long millis = written.text().equals("0") ? 0 : Durations.millis(written.text());
    if (millis == Durations.NONE) {
      errors.add(
          written.place(),
          "`%s` is `%s`, but must be a length of time such as 0s, 500ms, 10s, 5m, 22h or 7d."
              .formatted(key, written.text()));
      return usual;
    }
    return millis;
  }
}
