/** One event, step by step, for one achievement. */
@NullMarked
package dev.laurel.engine.fold;

import org.jspecify.annotations.NullMarked;
