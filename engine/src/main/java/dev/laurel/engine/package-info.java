/** The root of Laurel's exceptions. The rest of the engine is in the packages below. */
@NullMarked
package dev.laurel.engine;

import org.jspecify.annotations.NullMarked;
