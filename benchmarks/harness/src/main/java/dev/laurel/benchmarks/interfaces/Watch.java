package dev.laurel.benchmarks.interfaces;

import java.util.concurrent.Callable;

/** Keeps the best times of one case at one size. */
final class Watch {
  /** What is timed for its own sake. */
  interface Work {
    void run() throws Exception;
  }

  private double laurel = Double.POSITIVE_INFINITY;
  private double floor = Double.POSITIVE_INFINITY;
  private boolean repeatable = true;

  <T> T laurel(Callable<T> work) throws Exception {
    long start = System.nanoTime();
    T result = work.call();
    laurel = Math.min(laurel, (System.nanoTime() - start) / 1e9);
    return result;
  }

  void floor(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    floor = Math.min(floor, (System.nanoTime() - start) / 1e9);
  }

  /** Says that a second run would find its work done. */
  void onlyOnce() {
    repeatable = false;
  }

  boolean isRepeatable() {
    return repeatable;
  }

  Timing timing() {
    return new Timing(laurel, floor);
  }
}
