/** Reads saved state as a player is to see it, and changes nothing. */
@NullMarked
package dev.laurel.engine.view;

import org.jspecify.annotations.NullMarked;
