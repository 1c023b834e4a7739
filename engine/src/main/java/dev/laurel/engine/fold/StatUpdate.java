package dev.laurel.engine.fold;

import dev.laurel.engine.achievement.Stat;
import dev.laurel.engine.achievement.Trigger;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.measure.Distinct;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.state.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event does to one stat. All of an achievement's are read before any is applied, so that
 * the order in which stats are written never matters. A fold uses the same ones for every event.
 */
final class StatUpdate {
  private static final Object NO_KEY = true;

  // One for each `by` key, of which only a sequence can have several.
  private Match[] matches = {new Match()};
  private int matchCount;
  private boolean resets;
  private final List<Object> forgotten = new ArrayList<>();
  private final List<Object> banked = new ArrayList<>();

  /** Returns the matched triggers that it skips for want of a value. */
  long read(Stat stat, long matched, Frame frame) {
    long skipped = stat.matches() & matched;
    matchCount = 0;
    Object term = skipped == 0 ? null : stat.measure().term(frame);
    for (int step = 0; term != null && step < stat.steps().size(); step++) {
      Trigger trigger = stat.steps().get(step);
      Object key = trigger.in(matched) ? key(trigger, frame) : null;
      if (key != null) {
        skipped &= ~trigger.bit();
        if (!(term instanceof Distinct.Nothing)) {
          addMatch(term, frame.time(), key, 1L << step);
        }
      }
    }
    resets = (stat.resets() & matched) != 0;
    readKeys(stat.forgets(), matched, frame, forgotten);
    return skipped | readKeys(stat.freezes(), matched, frame, banked);
  }

  private void addMatch(Object term, long time, Object key, long step) {
    int at = 0;
    while (at < matchCount && !key.equals(matches[at].key())) {
      at++;
    }
    if (at == matches.length) {
      matches = Arrays.copyOf(matches, at + 1);
      matches[at] = new Match();
    }
    matches[at].set(term, time, key, at < matchCount ? matches[at].steps() | step : step);
    matchCount = Math.max(matchCount, at + 1);
  }

  /** Returns the matched triggers whose key has no value. */
  private static long readKeys(
      List<Trigger> triggers, long matched, Frame frame, List<Object> keys) {
    if (!keys.isEmpty()) {
      keys.clear();
    }
    long keyless = 0;
    for (int i = 0; i < triggers.size(); i++) {
      Object key = triggers.get(i).in(matched) ? key(triggers.get(i), frame) : null;
      if (key != null) {
        keys.add(key);
      } else {
        keyless |= triggers.get(i).bit() & matched;
      }
    }
    return keyless;
  }

  private static @Nullable Object key(Trigger trigger, Frame frame) {
    Expression written = trigger.key();
    if (written == null) {
      return NO_KEY;
    }
    Object key = written.evaluate(frame);
    return key == null ? null : Values.key(key);
  }

  /** {@code reset}, then {@code forget}. Returns whether there was either. */
  boolean clear(Scope scope, int stat) {
    if (!resets && forgotten.isEmpty()) {
      return false;
    }
    Measure measure = scope.achievement().stats().get(stat).measure();
    Object state = scope.state(stat);
    if (resets && state != null) {
      state = measure.emptied(state, false, scope);
    }
    for (Object key : forgotten) {
      state = state == null ? null : measure.forget(state, key, scope);
    }
    scope.state(stat, state);
    return true;
  }

  void measure(Scope scope, int stat) {
    Measure measure = scope.achievement().stats().get(stat).measure();
    for (int i = 0; i < banked.size(); i++) {
      scope.state(stat, measure.bank(scope.state(stat), banked.get(i), scope));
    }
    for (int i = 0; i < matchCount; i++) {
      scope.state(stat, measure.add(scope.state(stat), matches[i], scope));
      // A late match may be too old as soon as it is added.
      if (matches[i].time() < scope.now()) {
        scope.advance(stat);
      }
    }
  }
}
