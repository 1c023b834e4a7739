package dev.laurel.http;

import io.javalin.http.Context;
import java.time.Instant;

/** Decides who is answered. It refuses by throwing Javalin's response for 401 or 403. */
public interface Guard {
  /** Checks every request first, whether or not a route matches it. */
  void check(Context request);

  /** Returns when the caller's right ends, which is {@link Instant#MAX} if it never does. */
  Instant admit(Context request, Need need);
}
