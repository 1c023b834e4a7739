/** The peer on Flink. */
@NullMarked
package dev.laurel.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
