/** Everything that leans on the internals of Kafka Streams. */
@NullMarked
package dev.laurel.topology.internals;

import org.jspecify.annotations.NullMarked;
