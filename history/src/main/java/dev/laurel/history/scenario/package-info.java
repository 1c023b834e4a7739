/** Scenarios: events and what they should earn, read from files and played against a catalog. */
@NullMarked
package dev.laurel.history.scenario;

import org.jspecify.annotations.NullMarked;
