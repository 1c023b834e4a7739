/** Runs a catalog inside a game's own unit tests. */
@NullMarked
package dev.laurel.testkit;

import org.jspecify.annotations.NullMarked;
