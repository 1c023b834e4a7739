/** Tells why one player did or did not earn an achievement. */
@NullMarked
package dev.laurel.offline.explain;

import org.jspecify.annotations.NullMarked;
