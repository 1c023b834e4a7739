package dev.laurel.benchmarks.interfaces;

import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.measure.Moment;
import org.jspecify.annotations.Nullable;

/** A count as a custom measure, with only the methods that a plugin must have. */
final class TallyPlugin implements CustomMeasure, Measure {
  @Override
  public String name() {
    return "tally";
  }

  @Override
  public Measure create(Arguments arguments) {
    return this;
  }

  @Override
  public Object add(@Nullable Object state, Match match, Moment moment) {
    return value(state, moment).longValue() + 1;
  }

  @Override
  public Number value(@Nullable Object state, Moment moment) {
    return state == null ? Long.valueOf(0) : (Number) state;
  }
}
