package dev.laurel.engine.measure;

/**
 * A measure whose state is its value and begins as its first term, so that with whole numbers it
 * can go on without making an object.
 */
public sealed interface Running extends Measure permits Count, Sum, Extreme {
  long with(long soFar, long term);

  /** Equal for measures that read the same term and go on alike, so that one can serve for all. */
  Object kind();
}
