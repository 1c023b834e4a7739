/** Reads files of events in any format, and writes rows in one. Each format has its own package. */
@NullMarked
package dev.laurel.formats;

import org.jspecify.annotations.NullMarked;
