/** Writes the live log as a file that replays to the same unlocks. */
@NullMarked
package dev.laurel.history.export;

import org.jspecify.annotations.NullMarked;
