/** Finds and names the record on which a fold has stalled or died. */
@NullMarked
package dev.laurel.log.stall;

import org.jspecify.annotations.NullMarked;
