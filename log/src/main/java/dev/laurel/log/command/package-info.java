/** The commands topic. */
@NullMarked
package dev.laurel.log.command;

import org.jspecify.annotations.NullMarked;
