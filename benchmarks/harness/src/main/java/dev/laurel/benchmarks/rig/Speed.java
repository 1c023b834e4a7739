package dev.laurel.benchmarks.rig;

/** A rate, and the CPU time that the contender's process and the broker's took for each event. */
public record Speed(double eventsPerSecond, double cpuMicros, double brokerCpuMicros) {}
