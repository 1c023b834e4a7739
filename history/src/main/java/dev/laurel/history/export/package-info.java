/** Writes the events, unlocks and progress of a live game for analysts. */
@NullMarked
package dev.laurel.history.export;

import org.jspecify.annotations.NullMarked;
