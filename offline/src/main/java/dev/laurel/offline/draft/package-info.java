/** Help with writing a catalog: a first draft, and a schema for editors. */
@NullMarked
package dev.laurel.offline.draft;

import org.jspecify.annotations.NullMarked;
