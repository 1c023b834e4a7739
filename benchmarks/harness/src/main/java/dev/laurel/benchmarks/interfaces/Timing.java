package dev.laurel.benchmarks.interfaces;

/** Seconds for one case at one size. */
record Timing(double laurel, double floor) {}
