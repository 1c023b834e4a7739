/** A catalog, and how it is read and checked. */
@NullMarked
package dev.laurel.engine.catalog;

import org.jspecify.annotations.NullMarked;
