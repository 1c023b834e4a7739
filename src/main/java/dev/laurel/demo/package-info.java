/** The game that the demo plays, and the wallets that it pays into. */
@NullMarked
package dev.laurel.demo;

import org.jspecify.annotations.NullMarked;
