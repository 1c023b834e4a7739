/** The benchmark's commands. */
@NullMarked
package dev.laurel.benchmarks;

import org.jspecify.annotations.NullMarked;
