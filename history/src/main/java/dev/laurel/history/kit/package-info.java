/** Runs a catalog inside a game's own unit tests. */
@NullMarked
package dev.laurel.history.kit;

import org.jspecify.annotations.NullMarked;
