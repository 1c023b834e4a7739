/** A temporary database for what outgrows the heap. */
@NullMarked
package dev.laurel.offline.scratch;

import org.jspecify.annotations.NullMarked;
