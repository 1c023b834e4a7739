/** Reads and writes CSV and TSV. */
@NullMarked
package dev.laurel.history.format.csv;

import org.jspecify.annotations.NullMarked;
