/** Progress as live objects, and its stored form. */
@NullMarked
package dev.laurel.engine.state;

import org.jspecify.annotations.NullMarked;
