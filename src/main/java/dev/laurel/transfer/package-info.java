/** Takes events into a live game, and its events, unlocks and progress out. */
@NullMarked
package dev.laurel.transfer;

import org.jspecify.annotations.NullMarked;
