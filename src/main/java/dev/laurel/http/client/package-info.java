/** Asks a running instance over HTTP. */
@NullMarked
package dev.laurel.http.client;

import org.jspecify.annotations.NullMarked;
