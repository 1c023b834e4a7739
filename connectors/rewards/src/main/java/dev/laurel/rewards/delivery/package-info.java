/** The reward consumer's internals: fetching, queueing, retrying and its state topic. No API. */
@NullMarked
package dev.laurel.rewards.delivery;

import org.jspecify.annotations.NullMarked;
