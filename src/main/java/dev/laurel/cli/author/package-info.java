/** The commands of those who write achievements. */
@NullMarked
package dev.laurel.cli.author;

import org.jspecify.annotations.NullMarked;
