/** Who is asking: keys, player tokens and the seals between instances. */
@NullMarked
package dev.laurel.http.access;

import org.jspecify.annotations.NullMarked;
