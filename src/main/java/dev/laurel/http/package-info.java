/** The queries over HTTP: the server in each instance, and its clients. */
@NullMarked
package dev.laurel.http;

import org.jspecify.annotations.NullMarked;
