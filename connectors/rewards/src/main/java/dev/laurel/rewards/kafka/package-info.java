/** The reward consumer's topics and Kafka clients. Internal: it may change in any release. */
@NullMarked
package dev.laurel.rewards.kafka;

import org.jspecify.annotations.NullMarked;
