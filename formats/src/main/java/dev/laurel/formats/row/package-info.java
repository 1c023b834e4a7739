/** What all formats share: the rows that readers give and the columns that writers take. */
@NullMarked
package dev.laurel.formats.row;

import org.jspecify.annotations.NullMarked;
