package dev.laurel.offline.replay;

import java.nio.file.Path;

/**
 * What a replay may use of the machine.
 *
 * @param progressBytes heap for players' progress, past which it goes to disk
 * @param sortBytes heap for events that are being sorted, likewise
 * @param scratch where temporary folders are made
 */
public record Resources(int threads, long progressBytes, long sortBytes, Path scratch) {
  // Past this many, the one thread that deals the rows cannot keep them busy.
  private static final int MOST_THREADS = 16;

  public Resources {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new IllegalArgumentException("A replay takes 1 to 16 threads, not " + threads + ".");
    }
  }

  /** Every core, and as much of the heap as leaves the collector room to work. */
  public static Resources ofThisProcess() {
    Runtime runtime = Runtime.getRuntime();
    return new Resources(
        Math.min(runtime.availableProcessors(), MOST_THREADS),
        runtime.maxMemory() / 3,
        runtime.maxMemory() / 6,
        Path.of(System.getProperty("java.io.tmpdir")));
  }
}
