package dev.laurel.http.access;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Set;
import java.util.regex.Pattern;

/** What a browser says of the page behind a request, and what it is told in return. */
final class Origins {
  // Any port, for tunnels. A site that points its own name at 127.0.0.1 still sends that name.
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d{1,5})?");
  private static final Pattern ICON = Pattern.compile("/v1/icons/[^/]+");
  private static final Set<String> OWN_SITE = Set.of("same-origin", "none");
  private static final String RESOURCE_POLICY = "Cross-Origin-Resource-Policy";

  private Origins() {}

  static boolean namesLoopback(Context request) {
    String host = request.header("Host");
    return host != null && LOOPBACK.matcher(host).matches();
  }

  /** The browser's own word comes first, since a proxy may have changed the Host. */
  static boolean isForeign(Context request) {
    String site = request.header("Sec-Fetch-Site");
    if (site != null) {
      return !OWN_SITE.contains(site);
    }
    String origin = request.header("Origin");
    return origin != null
        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.header("Host"));
  }

  /** A link that was followed. The page that held it sees nothing of the answer. */
  static boolean isVisit(Context request) {
    return request.method().equals(HandlerType.GET)
        && "document".equals(request.header("Sec-Fetch-Dest"));
  }

  /** An icon's path is the hash of its bytes, so only who has been shown it can ask for it. */
  static boolean isForIcon(Context request) {
    return ICON.matcher(request.path()).matches();
  }

  static boolean isPreflightOfRead(Context request) {
    return request.method().equals(HandlerType.OPTIONS)
        && "GET".equals(request.header("Access-Control-Request-Method"));
  }

  /** A route may set its own in their place. */
  static void protect(Context response) {
    response.header("X-Content-Type-Options", "nosniff");
    response.header("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
    response.header(RESOURCE_POLICY, "same-origin");
    response.header("Cross-Origin-Opener-Policy", "same-origin");
    response.header("Referrer-Policy", "same-origin");
    response.header("Cache-Control", "no-store");
  }

  /** Safe where a token is required: a browser adds none of its own accord, unlike a cookie. */
  static void share(Context response) {
    response.header("Access-Control-Allow-Origin", "*");
    response.header("Access-Control-Expose-Headers", "Retry-After");
    response.header(RESOURCE_POLICY, "cross-origin");
  }

  static void allowRead(Context response) {
    share(response);
    response.header("Access-Control-Allow-Headers", "Authorization, Cache-Control, Last-Event-ID");
    response.header("Access-Control-Max-Age", "7200");
    response.status(204).skipRemainingHandlers();
  }
}
