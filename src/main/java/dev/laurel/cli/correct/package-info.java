/** The commands that correct a live game. */
@NullMarked
package dev.laurel.cli.correct;

import org.jspecify.annotations.NullMarked;
