/** The options that several commands share. */
@NullMarked
package dev.laurel.cli.options;

import org.jspecify.annotations.NullMarked;
