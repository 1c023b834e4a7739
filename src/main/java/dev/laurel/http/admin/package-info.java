/** The routes for operators. Each hands its order to the code behind the command of its name. */
@NullMarked
package dev.laurel.http.admin;

import org.jspecify.annotations.NullMarked;
