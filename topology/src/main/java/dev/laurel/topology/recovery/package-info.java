/** Upgrades a game of the first release, and folds a log again. */
@NullMarked
package dev.laurel.topology.recovery;

import org.jspecify.annotations.NullMarked;
