package dev.laurel.engine.state;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256, which ids and draws are made from. */
public final class Digests {
  private Digests() {}

  public static byte[] sha256(byte[] bytes) {
    return newSha256().digest(bytes);
  }

  public static MessageDigest newSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException everyJavaHasIt) {
      throw new AssertionError(everyJavaHasIt);
    }
  }
}
