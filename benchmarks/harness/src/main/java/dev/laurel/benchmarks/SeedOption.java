package dev.laurel.benchmarks;

import picocli.CommandLine.Option;

/** The seed of a benchmark's workload. */
public final class SeedOption {
  @Option(names = "--seed", description = "Makes other events and rules (default: 1).")
  private long seed = 1;

  public long get() {
    return seed;
  }
}
