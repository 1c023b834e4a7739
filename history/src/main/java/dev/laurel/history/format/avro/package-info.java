/** Reads and writes Avro of any schema. */
@NullMarked
package dev.laurel.history.format.avro;

import org.jspecify.annotations.NullMarked;
