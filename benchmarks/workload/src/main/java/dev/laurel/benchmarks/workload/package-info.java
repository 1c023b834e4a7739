/** Seeded events and catalogs, and the unlocks that they must give. */
@NullMarked
package dev.laurel.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
