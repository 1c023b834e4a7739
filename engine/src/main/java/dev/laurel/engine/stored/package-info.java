/** The names that values have in stored JSON. */
@NullMarked
package dev.laurel.engine.stored;

import org.jspecify.annotations.NullMarked;
