package dev.laurel.benchmarks.workload;

/** The measures that the peers know. Each keeps its state in one number of at most 48 bits. */
enum Measure {
  COUNT,
  SUM,
  MAX,
  /** Of subjects, as a bit set. */
  DISTINCT;

  long fold(long state, GameEvent event) {
    return switch (this) {
      case COUNT -> state + 1;
      case SUM -> state + event.amount();
      case MAX -> Math.max(state, event.amount());
      case DISTINCT -> state | (1L << event.subject());
    };
  }

  long value(long state) {
    return this == DISTINCT ? Long.bitCount(state) : state;
  }

  /** The value that a player has after about this many matching events. */
  long after(double matches, EventType type, Condition where) {
    return switch (this) {
      case COUNT -> (long) matches;
      case SUM -> (long) (matches * (where.least() + type.mean()));
      case MAX -> where.least() + type.amountReachedBy(0.25 / matches);
      case DISTINCT ->
          (long) (EventType.SUBJECTS * (1 - StrictMath.exp(-matches / EventType.SUBJECTS)));
    };
  }

  /** The catalog key with a comma after it; a count has none. */
  String yaml(EventType type) {
    return switch (this) {
      case COUNT -> "";
      case SUM -> "sum: " + type.amount() + ", ";
      case MAX -> "max: " + type.amount() + ", ";
      case DISTINCT -> "distinct: " + type.subject().name() + ", ";
    };
  }
}
