/** Answers about a whole game, gathered from the instances that own its partitions. */
@NullMarked
package dev.laurel.topology.query;

import org.jspecify.annotations.NullMarked;
