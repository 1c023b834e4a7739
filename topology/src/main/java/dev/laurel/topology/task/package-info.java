/** The Kafka Streams tasks of both stages. */
@NullMarked
package dev.laurel.topology.task;

import org.jspecify.annotations.NullMarked;
