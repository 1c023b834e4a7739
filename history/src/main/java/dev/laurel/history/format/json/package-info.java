/** Reads JSON and JSON Lines, and writes JSON Lines. */
@NullMarked
package dev.laurel.history.format.json;

import org.jspecify.annotations.NullMarked;
