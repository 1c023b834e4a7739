/** Reads and writes Parquet, without Hadoop. */
@NullMarked
package dev.laurel.formats.parquet;

import org.jspecify.annotations.NullMarked;
