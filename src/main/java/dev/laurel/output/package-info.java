/** Records as a table, JSON Lines or CSV. */
@NullMarked
package dev.laurel.output;

import org.jspecify.annotations.NullMarked;
