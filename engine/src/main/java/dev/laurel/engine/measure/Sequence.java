package dev.laurel.engine.measure;

import dev.laurel.engine.state.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many steps the furthest attempt has taken. Attempts at the same step move together from then
 * on, and the one begun last outlives the others, so the state is one start time for each step.
 */
public final class Sequence implements Measure {
  private static final long FOREVER = -1;

  private final int steps;
  private final long window;

  public Sequence(int steps) {
    this(steps, FOREVER);
  }

  private Sequence(int steps, long window) {
    this.steps = steps;
    this.window = window;
  }

  @Override
  public @Nullable Object add(@Nullable Object state, Match match, Moment moment) {
    @Nullable Object[] begun = starts(state);
    // From the last step back, so that an event serves one step of an attempt.
    for (int step = steps - 1; step >= 0; step--) {
      Object arriving =
          step > 0 ? begun[step - 1] : (Object) (window == FOREVER ? 0 : match.time());
      if ((match.steps() >>> step & 1) != 0 && arriving instanceof Long start) {
        begun[step] = begun[step] instanceof Long held ? Math.max(held, start) : start;
      }
    }
    return pack(begun);
  }

  @Override
  public Number value(@Nullable Object state, Moment moment) {
    return state == null ? 0L : (long) ((List<?>) state).size();
  }

  @Override
  public long expiry(Object state) {
    long expiry = Long.MAX_VALUE;
    for (Object begun : (List<?>) state) {
      if (window != FOREVER && begun instanceof Long start) {
        expiry = Math.min(expiry, start + window + 1);
      }
    }
    return expiry;
  }

  @Override
  public @Nullable Object advance(Object state, Moment moment) {
    if (expiry(state) > moment.now()) {
      return state;
    }
    @Nullable Object[] begun = starts(state);
    for (int step = 0; step < steps; step++) {
      if (begun[step] instanceof Long start && moment.now() - start > window) {
        begun[step] = null;
      }
    }
    return pack(begun);
  }

  @Override
  public Measure within(long millis) {
    return new Sequence(steps, millis);
  }

  private @Nullable Object[] starts(@Nullable Object state) {
    return state == null ? new Object[steps] : ((List<?>) state).toArray(new Object[steps]);
  }

  private static @Nullable Object pack(@Nullable Object[] begun) {
    int furthest = begun.length;
    while (furthest > 0 && begun[furthest - 1] == null) {
      furthest--;
    }
    return furthest == 0 ? null : Values.tuple(Arrays.copyOf(begun, furthest));
  }
}
