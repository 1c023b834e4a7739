/** Appends events and pointers. */
@NullMarked
package dev.laurel.log.send;

import org.jspecify.annotations.NullMarked;
