/** Makes a stage durable by its last save and the records since. */
@NullMarked
package dev.laurel.log.journal;

import org.jspecify.annotations.NullMarked;
