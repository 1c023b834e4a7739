/** The peers on Kafka Streams. */
@NullMarked
package dev.laurel.benchmarks.streams;

import org.jspecify.annotations.NullMarked;
