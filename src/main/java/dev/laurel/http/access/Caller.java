package dev.laurel.http.access;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a request's credential proves.
 *
 * @param may the rights of its key
 * @param pass that of its token
 */
record Caller(Set<Role> may, PlayerTokens.@Nullable Pass pass) {
  boolean isStranger() {
    return may.isEmpty() && pass == null;
  }
}
