/** What the Kafka Streams and Flink peers share. */
@NullMarked
package dev.laurel.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
