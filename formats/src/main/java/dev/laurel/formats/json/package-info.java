/** Reads JSON and JSON Lines, and writes JSON Lines. */
@NullMarked
package dev.laurel.formats.json;

import org.jspecify.annotations.NullMarked;
