/** A whole game folded in one thread, for tools and tests. */
@NullMarked
package dev.laurel.engine.play;

import org.jspecify.annotations.NullMarked;
