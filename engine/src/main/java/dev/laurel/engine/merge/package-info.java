/** What a merged account takes over from a guest. */
@NullMarked
package dev.laurel.engine.merge;

import org.jspecify.annotations.NullMarked;
