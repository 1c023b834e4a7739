package dev.laurel.http;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps web pages out. A browser on this machine can reach loopback for any site that it shows. */
public final class SameOrigin implements Guard {
  // Any port, for tunnels. A site that points its own name at 127.0.0.1 still sends that name.
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");
  private static final Set<String> OWN_SITE = Set.of("same-origin", "none");

  @Override
  public Instant admit(Context request, Need need) {
    return Instant.MAX;
  }

  @Override
  public void screen(Context request) {
    request.header("X-Content-Type-Options", "nosniff");
    request.header("Cross-Origin-Resource-Policy", "same-origin");
    request.header("Cache-Control", "no-store");
    String host = request.header("Host");
    if (host == null || !LOOPBACK.matcher(host).matches()) {
      throw new ForbiddenResponse("Laurel answers only to the host names 127.0.0.1 and localhost.");
    }
    String origin = request.header("Origin");
    String site = request.header("Sec-Fetch-Site");
    if ((origin != null && !origin.equalsIgnoreCase("http://" + host))
        || (site != null && !OWN_SITE.contains(site))) {
      throw new ForbiddenResponse("Laurel does not answer a web page from another origin.");
    }
  }
}
