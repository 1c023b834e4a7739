/** Turns the records of the events topic into entries. */
@NullMarked
package dev.laurel.log.decode;

import org.jspecify.annotations.NullMarked;
