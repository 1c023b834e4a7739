package dev.laurel.console;

import dev.laurel.http.Need;
import dev.laurel.http.Router;
import dev.laurel.http.Routes;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the console's files. They hold nothing of the game, so they need no key. */
public final class ConsolePages implements Routes {
  // With trusted types required and none allowed, a browser refuses to parse a string as markup.
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final Map<String, String> MEDIA_TYPES =
      Map.of(
          "html", "text/html",
          "js", "text/javascript",
          "css", "text/css",
          "svg", "image/svg+xml");

  // Nothing else on the class path has such a name in this package.
  private static final Pattern FILE = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(js|css|svg)");

  @Override
  public void addTo(Router router) {
    router.get("/", Need.ANYONE, request -> send(request, "index.html", "html"));
    router.get("/console/<file>", Need.ANYONE, ConsolePages::sendNamed);
  }

  private static void sendNamed(Context request) throws IOException {
    Matcher file = FILE.matcher(request.pathParam("file"));
    if (!file.matches()) {
      throw noSuchFile();
    }
    send(request, file.group(), file.group(1));
  }

  private static void send(Context response, String name, String ending) throws IOException {
    try (InputStream file = ConsolePages.class.getResourceAsStream(name)) {
      if (file == null) {
        throw noSuchFile();
      }
      response
          .header("Content-Security-Policy", POLICY)
          .contentType(MEDIA_TYPES.get(ending) + "; charset=utf-8")
          .result(file.readAllBytes());
    }
  }

  private static NotFoundResponse noSuchFile() {
    return new NotFoundResponse("The console has no such file. It is at /.");
  }
}
