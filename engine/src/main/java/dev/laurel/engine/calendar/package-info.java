/** Days, weeks, months and years as a game counts them. */
@NullMarked
package dev.laurel.engine.calendar;

import org.jspecify.annotations.NullMarked;
