package dev.laurel.engine.measure;

/** An event would take an achievement past a limit, so the achievement skips it. */
public final class LimitException extends RuntimeException {
  public LimitException(String message) {
    super(message, null, false, false);
  }

  static void check(long size, String what) {
    if (size > Measure.MOST_ENTRIES) {
      throw new LimitException(
          "it would take a stat past 100,000 " + what + ". Narrow the stat with `where` or `per`.");
    }
  }
}
