/** The routes that read a game: players, owners, the catalog, standings and streams. */
@NullMarked
package dev.laurel.http.read;

import org.jspecify.annotations.NullMarked;
