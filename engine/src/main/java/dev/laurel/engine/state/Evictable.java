package dev.laurel.engine.state;

/** Live objects on the heap in front of a store. */
public interface Evictable {
  /** The estimated heap bytes of the live objects. */
  long weight();

  /** Writes what has changed. */
  void save();

  /** Forgets saved live objects, the least used first. */
  void shrinkTo(long bytes);

  /**
   * Saves and evicts if the live objects take more than this many bytes. Returns whether it did.
   */
  default boolean evictPast(long bytes) {
    if (weight() <= bytes) {
      return false;
    }
    save();
    // Well below the limit, or the next few events would force another save.
    shrinkTo(bytes / 3 * 2);
    return true;
  }
}
