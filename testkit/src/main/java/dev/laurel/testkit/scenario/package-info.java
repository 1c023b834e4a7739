/** Scenarios: events and what they should earn, read from files and played against a catalog. */
@NullMarked
package dev.laurel.testkit.scenario;

import org.jspecify.annotations.NullMarked;
