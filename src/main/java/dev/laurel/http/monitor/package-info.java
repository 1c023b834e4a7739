/** What an instance tells Prometheus. */
@NullMarked
package dev.laurel.http.monitor;

import org.jspecify.annotations.NullMarked;
