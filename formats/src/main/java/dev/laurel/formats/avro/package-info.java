/** Reads and writes Avro of any schema. */
@NullMarked
package dev.laurel.formats.avro;

import org.jspecify.annotations.NullMarked;
