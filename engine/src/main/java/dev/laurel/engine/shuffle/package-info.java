/** What the player stage and the ordered stage send each other. */
@NullMarked
package dev.laurel.engine.shuffle;

import org.jspecify.annotations.NullMarked;
