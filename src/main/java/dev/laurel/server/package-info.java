/** Wires an instance's pipeline to its HTTP routes. */
@NullMarked
package dev.laurel.server;

import org.jspecify.annotations.NullMarked;
