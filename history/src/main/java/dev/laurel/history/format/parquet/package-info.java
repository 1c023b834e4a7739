/** Reads and writes Parquet, without Hadoop. */
@NullMarked
package dev.laurel.history.format.parquet;

import org.jspecify.annotations.NullMarked;
