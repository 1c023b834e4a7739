/** The tasks' stores, on disk and in their changelogs. */
@NullMarked
package dev.laurel.topology.store;

import org.jspecify.annotations.NullMarked;
