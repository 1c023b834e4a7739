package dev.laurel.topology.task;

/**
 * Delays one task's slices of long work while live records are queueing. Between two punctuators
 * Streams gives each task only one batch, so slices that came back to back would starve the others.
 */
final class Throttle {

  private final Workload workload;
  private final long longestWaitMillis;
  private long lastSlice;
  private long rushesSeen;

  Throttle(Workload workload, long longestWaitMillis) {
    this.workload = workload;
    this.longestWaitMillis = longestWaitMillis;
  }

  /** Whether a slice may begin now: no task has had a full batch since this was last asked. */
  boolean admitsSlice(long now) {
    long before = rushesSeen;
    rushesSeen = workload.rushes();
    if (rushesSeen != before && now - lastSlice < longestWaitMillis) {
      return false;
    }
    lastSlice = now;
    return true;
  }
}
