/** A game's log in Kafka: reading a topic, decoding its events, and the commands. */
@NullMarked
package dev.laurel.history.log;

import org.jspecify.annotations.NullMarked;
