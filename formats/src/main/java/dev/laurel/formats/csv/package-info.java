/** Reads and writes CSV and TSV. */
@NullMarked
package dev.laurel.formats.csv;

import org.jspecify.annotations.NullMarked;
