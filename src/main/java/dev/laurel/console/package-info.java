/** The web console. Its scripts and styles are this package's resources. */
@NullMarked
package dev.laurel.console;

import org.jspecify.annotations.NullMarked;
