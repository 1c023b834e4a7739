package dev.laurel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.UUID;

/** A webhook's URL. Its path and query may hold a token, so they are never shown. */
public final class Endpoint {
  private static final int LAST_PORT = 65_535;

  private final URI uri;

  /**
   * Checks the URL.
   *
   * @throws IllegalArgumentException with a message that does not repeat the URL
   */
  public Endpoint(String url) {
    try {
      uri = new URI(url.strip());
    } catch (URISyntaxException malformed) {
      throw malformed();
    }
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    if (!scheme.matches("https?") || uri.getHost() == null || uri.getPort() > LAST_PORT) {
      throw malformed();
    }
    if (uri.getRawUserInfo() != null) {
      throw new IllegalArgumentException(
          "A user and password in the URL would not be sent. Have the receiver check the signature.");
    }
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "That is no webhook's URL. Write it as in https://shop.example.com/laurel, with only"
            + " letters, digits, `-` and `.` in the host's name.");
  }

  URI uri() {
    return uri;
  }

  /**
   * The default consumer group. Each URL has its own, or two would split the unlocks between them.
   */
  public String group() {
    String hash = UUID.nameUUIDFromBytes(uri.toString().getBytes(UTF_8)).toString();
    return "webhook-" + hash.substring(hash.lastIndexOf('-') + 1);
  }

  @Override
  public String toString() {
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }
}
