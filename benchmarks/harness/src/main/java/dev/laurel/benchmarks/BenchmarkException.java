package dev.laurel.benchmarks;

/** A run that cannot give a true figure. The message is ready to print. */
final class BenchmarkException extends RuntimeException {
  BenchmarkException(String message) {
    super(message);
  }
}
