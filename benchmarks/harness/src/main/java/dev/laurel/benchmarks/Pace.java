package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Option;

/** How fast and how long events are sent where their unlocks are timed. */
final class Pace {
  static final Duration PRODUCER_DEFAULT_LINGER = Duration.ofMillis(5);

  @Option(names = "--rate", description = "Events a second (default: ${DEFAULT-VALUE}).")
  int rate = 20_000;

  @Option(names = "--warm-up", description = "Seconds not timed (default: ${DEFAULT-VALUE}).")
  int warmUp = 30;

  @Option(names = "--seconds", description = "Seconds timed (default: ${DEFAULT-VALUE}).")
  int seconds = 60;

  void check() {
    if (rate < 1 || warmUp < 0 || seconds < 1 || rate * length().toSeconds() > Integer.MAX_VALUE) {
      throw new BenchmarkException(
          "Give a --rate and --seconds of 1 or more, for at most two billion events.");
    }
  }

  Duration length() {
    return Duration.ofSeconds(warmUp).plusSeconds(seconds);
  }

  /** Returns once {@link System#nanoTime} has reached this. */
  static void await(long due) {
    while (System.nanoTime() < due) {
      // Waking for each event would take much of a core from what is being measured.
      LockSupport.parkNanos(1_000_000);
    }
  }
}
