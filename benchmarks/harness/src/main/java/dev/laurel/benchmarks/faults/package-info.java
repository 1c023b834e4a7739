/** The fault campaign: a cluster on loopback, harmed under load, and its checker. */
@NullMarked
package dev.laurel.benchmarks.faults;

import org.jspecify.annotations.NullMarked;
