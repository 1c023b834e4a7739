/** The bytes of a file or stream: decompressed, buffered and split into records. */
@NullMarked
package dev.laurel.formats.input;

import org.jspecify.annotations.NullMarked;
