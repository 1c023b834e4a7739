/** The commands that run, watch and change a live game. */
@NullMarked
package dev.laurel.cli.operate;

import org.jspecify.annotations.NullMarked;
