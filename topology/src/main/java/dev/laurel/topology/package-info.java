/** The engine on Kafka Streams. {@link dev.laurel.topology.Pipeline} is the way in. */
@NullMarked
package dev.laurel.topology;

import org.jspecify.annotations.NullMarked;
