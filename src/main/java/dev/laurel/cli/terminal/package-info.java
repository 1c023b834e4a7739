/** What a command prints, and how it ends. */
@NullMarked
package dev.laurel.cli.terminal;

import org.jspecify.annotations.NullMarked;
