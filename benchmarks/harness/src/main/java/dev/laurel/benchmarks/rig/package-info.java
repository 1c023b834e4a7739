/** The processes of a run: one broker, and one contender at a time. */
@NullMarked
package dev.laurel.benchmarks.rig;

import org.jspecify.annotations.NullMarked;
