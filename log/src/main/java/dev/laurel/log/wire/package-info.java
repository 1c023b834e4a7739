/** What the records of a game's topics look like. */
@NullMarked
package dev.laurel.log.wire;

import org.jspecify.annotations.NullMarked;
