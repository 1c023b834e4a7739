/** Finds the triggers that an event can match. */
@NullMarked
package dev.laurel.engine.index;

import org.jspecify.annotations.NullMarked;
