/** Sends a game's events. */
@NullMarked
package dev.laurel.client;

import org.jspecify.annotations.NullMarked;
