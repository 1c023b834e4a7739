/** What a new catalog changes of those that a game has deployed, and what it may not. */
@NullMarked
package dev.laurel.engine.change;

import org.jspecify.annotations.NullMarked;
