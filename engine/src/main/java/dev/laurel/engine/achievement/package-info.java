/** What a compiled achievement is made of. */
@NullMarked
package dev.laurel.engine.achievement;

import org.jspecify.annotations.NullMarked;
