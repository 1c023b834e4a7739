package dev.laurel.benchmarks.workload;

/** What all contenders must agree on about an unlock. */
public record Earned(String player, String achievement, int tier, String event) {}
