/** The measures that fold events into a number, and the modifiers that wrap them. */
@NullMarked
package dev.laurel.engine.measure;

import org.jspecify.annotations.NullMarked;
