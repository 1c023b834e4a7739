/** Reads and checks the parts of a catalog. */
@NullMarked
package dev.laurel.engine.grammar;

import org.jspecify.annotations.NullMarked;
