/** Tells why one player did or did not earn an achievement. */
@NullMarked
package dev.laurel.history.explain;

import org.jspecify.annotations.NullMarked;
