/** Laurel's topics for Kafka Connect. */
@NullMarked
package dev.laurel.converter;

import org.jspecify.annotations.NullMarked;
