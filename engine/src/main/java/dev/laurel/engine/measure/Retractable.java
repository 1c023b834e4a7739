package dev.laurel.engine.measure;

import org.jspecify.annotations.Nullable;

/** A measure that can take back its oldest match, so that a window over it need not refold. */
public interface Retractable extends Measure {
  @Nullable Object retract(Object state, Match oldest, Moment moment);
}
