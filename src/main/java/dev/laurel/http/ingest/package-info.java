/** From the body of a request to the events topic. */
@NullMarked
package dev.laurel.http.ingest;

import org.jspecify.annotations.NullMarked;
