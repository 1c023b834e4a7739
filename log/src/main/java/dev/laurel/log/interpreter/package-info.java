/** The one interpreter of the events topic, and what it drives. */
@NullMarked
package dev.laurel.log.interpreter;

import org.jspecify.annotations.NullMarked;
