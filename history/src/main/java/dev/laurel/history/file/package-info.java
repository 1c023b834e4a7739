/** Reads events and catalogs from files. */
@NullMarked
package dev.laurel.history.file;

import org.jspecify.annotations.NullMarked;
