/** Parquet files, through those parts of parquet-java that run without Hadoop. */
@NullMarked
package dev.laurel.history.parquet;

import org.jspecify.annotations.NullMarked;
