/** What is on Laurel's topics: their names, the Avro records and the serdes for them. */
@NullMarked
package dev.laurel.schemas;

import org.jspecify.annotations.NullMarked;
