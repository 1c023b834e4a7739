/** Writes the events, unlocks and progress of a live game for analysts. */
@NullMarked
package dev.laurel.offline.export;

import org.jspecify.annotations.NullMarked;
