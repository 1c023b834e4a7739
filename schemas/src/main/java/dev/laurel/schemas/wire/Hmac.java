package dev.laurel.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA-256. */
public final class Hmac {
  private static final String ALGORITHM = "HmacSHA256";

  private Hmac() {}

  /** Derives a secret for one purpose from the game's key, without revealing that key. */
  public static byte[] derive(String gameKey, String purpose) {
    return of(gameKey.getBytes(UTF_8), purpose);
  }

  /** Signs the text's UTF-8 bytes. */
  public static byte[] of(byte[] secret, String text) {
    return keyed(secret).doFinal(text.getBytes(UTF_8));
  }

  /** Returns a signer that one thread can use for many messages. */
  public static Mac keyed(byte[] secret) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      return mac;
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError("every Java has " + ALGORITHM, impossible);
    }
  }
}
