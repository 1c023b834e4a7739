/** The command line. */
@NullMarked
package dev.laurel.cli;

import org.jspecify.annotations.NullMarked;
