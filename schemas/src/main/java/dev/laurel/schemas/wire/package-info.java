/** The one HMAC and the one JSON writer, which Laurel's modules share. Not for games' own code. */
@NullMarked
package dev.laurel.schemas.wire;

import org.jspecify.annotations.NullMarked;
