package dev.laurel.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.state.Digests;
import dev.laurel.schemas.wire.Hmac;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How one game's instances know each other. They share the key in its commands topic and never send
 * it, so whoever takes over a dead instance's port can neither answer nor ask anything new.
 *
 * <p>A question's seal is {@code nonce.digest.mac}. The digest is in it so that a stranger is
 * refused before the body is read.
 */
public final class PeerSeal {
  public static final String HEADER = "Laurel-Seal";

  private final byte[] secret;

  public PeerSeal(String gameKey) {
    secret = Hmac.derive(gameKey, "laurel instances 1");
  }

  public String ofQuestion(byte[] body) {
    String claim = UUID.randomUUID() + "." + digest(body);
    return claim + "." + mac("question " + claim);
  }

  /** Whether an instance made this seal, for whichever question. */
  public boolean isGenuine(@Nullable String seal) {
    int dot = seal == null ? -1 : seal.lastIndexOf('.');
    return seal != null
        && dot > 0
        && same(mac("question " + seal.substring(0, dot)), seal.substring(dot + 1));
  }

  /** Whether a genuine seal is for this question. */
  public boolean covers(String seal, byte[] body) {
    return seal.contains("." + digest(body) + ".");
  }

  /** Ties an answer to the one time that its question was asked. */
  public String ofAnswer(String questionSeal, byte[] body) {
    return mac("answer " + questionSeal + " " + digest(body));
  }

  boolean isAnswer(String seal, String questionSeal, byte[] body) {
    return same(ofAnswer(questionSeal, body), seal);
  }

  private String mac(String text) {
    return encode(Hmac.of(secret, text));
  }

  private static String digest(byte[] body) {
    return encode(Digests.sha256(body));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static boolean same(String expected, String given) {
    return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
