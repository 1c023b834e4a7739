/** A real Kafka broker inside this process. */
@NullMarked
package dev.laurel.broker;

import org.jspecify.annotations.NullMarked;
