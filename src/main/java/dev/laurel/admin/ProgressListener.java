package dev.laurel.admin;

/** Hears how far a long job has come. */
@FunctionalInterface
public interface ProgressListener {
  ProgressListener NONE = (done, total) -> {};

  void reached(long done, long total);
}
