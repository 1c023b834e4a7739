package dev.laurel.webhook;

import static java.util.stream.Collectors.joining;

import dev.laurel.schemas.wire.Hmac;
import java.util.Base64;
import java.util.List;

/** Signs with each of its secrets, so that a receiver can change from one to the next. */
public final class Signer {
  private static final String PREFIX = "whsec_";
  private static final int SHORTEST_KEY = 24;
  private static final int LONGEST_KEY = 64;
  private static final int MOST_SECRETS = 8;

  private final List<byte[]> keys;

  /**
   * Parses one or more secrets, separated by white space.
   *
   * @throws IllegalArgumentException with a message that does not repeat them
   */
  public Signer(String secrets) {
    List<String> each = List.of(secrets.strip().split("\\s+", -1));
    if (each.size() > MOST_SECRETS) {
      throw new IllegalArgumentException(
          "There are over 8 secrets. Give one, or two for a change.");
    }
    keys = each.stream().map(Signer::key).toList();
  }

  private static byte[] key(String secret) {
    try {
      String encoded = secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : secret;
      byte[] key = Base64.getDecoder().decode(encoded);
      if (key.length >= SHORTEST_KEY && key.length <= LONGEST_KEY) {
        return key;
      }
    } catch (IllegalArgumentException notBase64) {
      // Refused below, without the decoder's message, which quotes a character of the secret.
    }
    throw new IllegalArgumentException(
        "A webhook's secret is `whsec_` and 24 to 64 random bytes in Base64. Make one with:"
            + " echo whsec_$(openssl rand -base64 32)");
  }

  /** The value of the header {@code webhook-signature}. */
  String sign(String id, long timestamp, String body) {
    String signed = id + "." + timestamp + "." + body;
    return keys.stream()
        .map(key -> "v1," + Base64.getEncoder().encodeToString(Hmac.of(key, signed)))
        .collect(joining(" "));
  }
}
