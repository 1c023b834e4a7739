/** Decides which events count: it drops resends, and rejects what is wrong. */
@NullMarked
package dev.laurel.engine.admission;

import org.jspecify.annotations.NullMarked;
