/** CEL expressions: checked once, then evaluated for each event. */
@NullMarked
package dev.laurel.engine.expression;

import org.jspecify.annotations.NullMarked;
