/** The commands that take events in and results out. */
@NullMarked
package dev.laurel.cli.connect;

import org.jspecify.annotations.NullMarked;
