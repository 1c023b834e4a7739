package dev.laurel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs with each of its secrets, so that a receiver can change from one to the next. */
public final class Signer {
  private static final String HMAC = "HmacSHA256";
  private static final String PREFIX = "whsec_";
  private static final int SHORTEST_KEY = 24;
  private static final int LONGEST_KEY = 64;
  private static final int MOST_SECRETS = 8;

  private final List<SecretKeySpec> keys;

  /**
   * For secrets with white space between them.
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

  private static SecretKeySpec key(String secret) {
    try {
      String encoded = secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : secret;
      byte[] key = Base64.getDecoder().decode(encoded);
      if (key.length >= SHORTEST_KEY && key.length <= LONGEST_KEY) {
        return new SecretKeySpec(key, HMAC);
      }
    } catch (IllegalArgumentException notBase64) {
      // Refused below, without the decoder's message, which quotes a character of the secret.
    }
    throw new IllegalArgumentException(
        "A webhook's secret is `whsec_` and 24 to 64 random bytes in Base64. Make one with:"
            + " echo whsec_$(openssl rand -base64 32)");
  }

  /** The value of the header {@code webhook-signature}. */
  String sign(String id, long timestamp, byte[] body) {
    byte[] start = (id + "." + timestamp + ".").getBytes(UTF_8);
    return keys.stream().map(key -> "v1," + signature(key, start, body)).collect(joining(" "));
  }

  private static String signature(SecretKeySpec key, byte[] start, byte[] body) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(key);
      mac.update(start);
      return Base64.getEncoder().encodeToString(mac.doFinal(body));
    } catch (GeneralSecurityException everyJavaHasIt) {
      throw new IllegalStateException(everyJavaHasIt);
    }
  }
}
