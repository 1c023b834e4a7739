package dev.laurel.log.command;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Random texts that cannot be guessed, in hex. */
final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Secrets() {}

  static String token() {
    return draw(16);
  }

  static String key() {
    return draw(32);
  }

  private static String draw(int bytes) {
    var drawn = new byte[bytes];
    RANDOM.nextBytes(drawn);
    return HexFormat.of().formatHex(drawn);
  }
}
