package dev.laurel.benchmarks.rig;

/** A run that cannot give a true figure. The message is ready to print. */
public final class BenchmarkException extends RuntimeException {
  public BenchmarkException(String message) {
    super(message);
  }
}
