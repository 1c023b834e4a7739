/** Reads catalogs, their icons and other small text files from disk. */
@NullMarked
package dev.laurel.engine.file;

import org.jspecify.annotations.NullMarked;
