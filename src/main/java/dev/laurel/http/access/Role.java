package dev.laurel.http.access;

import java.util.EnumSet;
import java.util.Set;

/** A kind of key. */
enum Role {
  INGEST,
  READ,
  ADMIN;

  /** The environment variable that holds the keys of this kind. */
  String variable() {
    return "LAUREL_" + name() + "_KEY";
  }

  /** Nobody can administer a game without seeing it. */
  Set<Role> rights() {
    return this == ADMIN ? EnumSet.of(READ, ADMIN) : EnumSet.of(this);
  }
}
