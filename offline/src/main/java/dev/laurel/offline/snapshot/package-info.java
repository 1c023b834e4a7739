/** A copy of a live game's state, for plan and export. */
@NullMarked
package dev.laurel.offline.snapshot;

import org.jspecify.annotations.NullMarked;
