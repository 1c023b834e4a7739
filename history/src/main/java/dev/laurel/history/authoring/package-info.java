/** Help with writing a catalog: a first draft, and a schema for editors. */
@NullMarked
package dev.laurel.history.authoring;

import org.jspecify.annotations.NullMarked;
