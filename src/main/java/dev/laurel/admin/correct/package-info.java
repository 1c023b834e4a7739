/** The kinds of correction: what each checks, and the command that it makes. */
@NullMarked
package dev.laurel.admin.correct;

import org.jspecify.annotations.NullMarked;
