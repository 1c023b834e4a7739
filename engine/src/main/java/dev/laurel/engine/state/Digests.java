package dev.laurel.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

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

  /** What stands for a name that may not be kept. */
  public static String pseudonym(String name) {
    return HexFormat.of().formatHex(sha256(name.getBytes(UTF_8)), 0, 16);
  }
}
