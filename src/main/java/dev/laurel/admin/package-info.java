/** What an operator does to a live game. The command line and HTTP both call this. */
@NullMarked
package dev.laurel.admin;

import org.jspecify.annotations.NullMarked;
