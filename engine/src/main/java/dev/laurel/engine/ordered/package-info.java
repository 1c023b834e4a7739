/** The ordered stage: races, ranks, teams and holds, folded in race order. */
@NullMarked
package dev.laurel.engine.ordered;

import org.jspecify.annotations.NullMarked;
