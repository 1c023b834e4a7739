/** Events, and how a JSON object or a row becomes one. */
@NullMarked
package dev.laurel.engine.event;

import org.jspecify.annotations.NullMarked;
