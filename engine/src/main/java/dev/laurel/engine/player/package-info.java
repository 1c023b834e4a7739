/** The player stage: admission, the fold, and what each player is told. */
@NullMarked
package dev.laurel.engine.player;

import org.jspecify.annotations.NullMarked;
