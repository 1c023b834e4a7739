package dev.laurel.engine.fold;

import dev.laurel.engine.catalog.Stat;
import dev.laurel.engine.catalog.Trigger;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.state.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event does to one stat. All of an achievement's are read before any is applied, so that
 * the order in which stats are written never matters.
 *
 * @param banked the keys for which a pass is banked
 */
record StatUpdate(
    List<Match> matches, boolean resets, List<Object> forgotten, List<Object> banked) {
  private static final Object NO_KEY = true;

  static StatUpdate read(Stat stat, long matched, Frame frame) {
    return new StatUpdate(
        (stat.matches() & matched) == 0 ? List.of() : matches(stat, matched, frame),
        (stat.resets() & matched) != 0,
        keys(stat.forgets(), matched, frame),
        keys(stat.freezes(), matched, frame));
  }

  private static List<Match> matches(Stat stat, long matched, Frame frame) {
    Object term = stat.measure().term(frame);
    long time = frame.event().time();
    List<Trigger> steps = stat.steps();
    if (term == null) {
      return List.of();
    }
    if (steps.size() == 1) {
      Object key = key(steps.get(0), frame);
      return key == null ? List.of() : List.of(new Match(term, time, key, 1));
    }
    var stepsByKey = new LinkedHashMap<Object, Long>();
    for (int step = 0; step < steps.size(); step++) {
      Object key = steps.get(step).in(matched) ? key(steps.get(step), frame) : null;
      if (key != null) {
        stepsByKey.merge(key, 1L << step, Long::sum);
      }
    }
    var matches = new ArrayList<Match>();
    stepsByKey.forEach((key, bits) -> matches.add(new Match(term, time, key, bits)));
    return matches;
  }

  private static List<Object> keys(List<Trigger> triggers, long matched, Frame frame) {
    if (triggers.isEmpty()) {
      return List.of();
    }
    var keys = new ArrayList<Object>();
    for (Trigger trigger : triggers) {
      Object key = trigger.in(matched) ? key(trigger, frame) : null;
      if (key != null) {
        keys.add(key);
      }
    }
    return keys;
  }

  private static @Nullable Object key(Trigger trigger, Frame frame) {
    Expression written = trigger.key();
    Object key = written == null ? NO_KEY : written.evaluate(frame);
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
      state = measure.emptied(state, false, scope.moment());
    }
    for (Object key : forgotten) {
      state = state == null ? null : measure.forget(state, key, scope.moment());
    }
    scope.state(stat, state);
    return true;
  }

  void measure(Scope scope, int stat) {
    Measure measure = scope.achievement().stats().get(stat).measure();
    for (int i = 0; i < banked.size(); i++) {
      scope.state(stat, measure.bank(scope.state(stat), banked.get(i), scope.moment()));
    }
    for (int i = 0; i < matches.size(); i++) {
      scope.state(stat, measure.add(scope.state(stat), matches.get(i), scope.moment()));
      // A late match may be too old as soon as it is added.
      if (matches.get(i).time() < scope.moment().now()) {
        scope.advance(stat);
      }
    }
  }
}
