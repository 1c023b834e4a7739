/** Replays files through a scratch broker and the real pipeline. */
@NullMarked
package dev.laurel.verify;

import org.jspecify.annotations.NullMarked;
