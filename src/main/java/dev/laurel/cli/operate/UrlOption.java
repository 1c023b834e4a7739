package dev.laurel.cli.operate;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.http.QueryServer;
import dev.laurel.http.access.Environment;
import dev.laurel.http.access.Keys;
import dev.laurel.http.client.QueryClient;
import java.net.URI;
import java.net.URISyntaxException;
import picocli.CommandLine.Option;

/** {@code --url}, for a command that reads a running game's state. */
final class UrlOption {
  private static final String USUAL = "http://127.0.0.1:" + QueryServer.USUAL_PORT;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Any running instance, as on its `ready` line. Default: " + USUAL)
  private String url = USUAL;

  QueryClient client() {
    String given = url.strip();
    String whole = (given.contains("://") ? given : "http://" + given).replaceFirst("/+$", "");
    if (!isAddress(whole)) {
      throw Failure.usage("--url must be like %s, not `%s`.".formatted(USUAL, url));
    }
    return new QueryClient(whole, Keys.toRead(new Environment(System.getenv())).orElse(null));
  }

  static void sayIfConcealed(QueryClient client, Terminal terminal) {
    if (client.wasConcealed()) {
      terminal.say("Hidden achievements are left out. The admin key shows them.");
    }
  }

  private static boolean isAddress(String text) {
    try {
      var parsed = new URI(text);
      return text.matches("(?i)https?://[^?#@]+")
          && parsed.getHost() != null
          && parsed.getPort() <= 65_535;
    } catch (URISyntaxException malformed) {
      return false;
    }
  }
}
