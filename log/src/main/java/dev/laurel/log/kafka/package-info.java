/** Reads topics and waits for the cluster. */
@NullMarked
package dev.laurel.log.kafka;

import org.jspecify.annotations.NullMarked;
