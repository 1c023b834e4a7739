package dev.laurel.admin;

/** Hears how far a long job has come. */
@FunctionalInterface
public interface ProgressListener {
  ProgressListener NONE = (done, total) -> {};

  void reached(long done, long total);

  /** The same as a share, from 0 to 1. */
  default void reached(double share) {
    reached((long) (share * 1_000), 1_000);
  }
}
