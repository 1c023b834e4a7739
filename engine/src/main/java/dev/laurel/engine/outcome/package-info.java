/** What a stage gives out. */
@NullMarked
package dev.laurel.engine.outcome;

import org.jspecify.annotations.NullMarked;
