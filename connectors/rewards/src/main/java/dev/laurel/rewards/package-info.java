/** Hands committed unlocks to the code that pays them. */
@NullMarked
package dev.laurel.rewards;

import org.jspecify.annotations.NullMarked;
