package dev.laurel.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.laurel.schemas.wire.Hmac;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;

/** JSON Web Tokens, signed with HS256, with which a game client reads its own player. */
@SuppressWarnings("JavaUtilDate") // The library's claims are dates.
public final class PlayerTokens {
  static final Duration USUAL_LIFE = Duration.ofMinutes(15);
  static final Duration LONGEST_LIFE = Duration.ofHours(24);

  // A game server that mints its own has a clock of its own.
  private static final Duration CLOCK_SLACK = Duration.ofMinutes(1);
  // The longest player, every character escaped, still fits.
  private static final int LONGEST_TOKEN = 12 * 1024;

  /** Whom a token is for, and until when. */
  public record Pass(String player, Instant expiry) {}

  /** Says why a token is not accepted, without showing it. */
  static final class Refused extends RuntimeException {
    Refused(String why) {
      super(why, null, false, false);
    }
  }

  private final String game;
  private final List<byte[]> secrets;

  /** Without a token secret among the keys, only the game's instances can mint. */
  public PlayerTokens(String game, Keys keys, String gameKey) {
    this.game = game;
    secrets =
        keys.tokenSecrets().isEmpty()
            ? List.of(Hmac.derive(gameKey, "laurel player tokens 1"))
            : keys.tokenSecrets().stream().map(secret -> secret.getBytes(UTF_8)).toList();
  }

  /** Whether this credential is meant as a token, good or not. Each begins with JSON in base 64. */
  static boolean resemblesOne(String credential) {
    return credential.startsWith("ey") && credential.indexOf('.') != credential.lastIndexOf('.');
  }

  public String mint(Pass pass) {
    var token =
        new SignedJWT(
            new JWSHeader.Builder(JWSAlgorithm.HS256).type(JOSEObjectType.JWT).build(),
            new JWTClaimsSet.Builder()
                .subject(pass.player())
                .audience(game)
                .expirationTime(Date.from(pass.expiry()))
                .build());
    try {
      token.sign(new MACSigner(secrets.get(0)));
    } catch (JOSEException impossible) {
      throw new AssertionError("every secret has 256 bits", impossible);
    }
    return token.serialize();
  }

  /**
   * What the token allows.
   *
   * @throws Refused if nothing
   */
  public Pass check(String token, Instant now) {
    JWTClaimsSet claims = signedClaims(token);
    if (claims.getSubject() == null || claims.getExpirationTime() == null) {
      throw new Refused("The token needs the claims `sub`, its player, and `exp`.");
    }
    if (!claims.getAudience().contains(game)) {
      throw new Refused("The token's `aud` must be the name of the game.");
    }
    Instant expiry = claims.getExpirationTime().toInstant();
    if (!now.isBefore(expiry)) {
      throw new Refused("The token has expired. Get a new one.");
    }
    Instant latest = now.plus(CLOCK_SLACK);
    if (expiry.isAfter(latest.plus(LONGEST_LIFE))) {
      throw new Refused("The token's `exp` is over 24 hours away. Give it in epoch seconds.");
    }
    if (claims.getNotBeforeTime() != null
        && claims.getNotBeforeTime().toInstant().isAfter(latest)) {
      throw new Refused("The token's `nbf` has not come yet.");
    }
    return new Pass(claims.getSubject(), expiry);
  }

  private JWTClaimsSet signedClaims(String token) {
    if (token.length() > LONGEST_TOKEN) {
      throw new Refused("The token is longer than 12 KiB. Leave out the claims that are not read.");
    }
    try {
      SignedJWT parsed = SignedJWT.parse(token);
      if (!JWSAlgorithm.HS256.equals(parsed.getHeader().getAlgorithm())) {
        throw new Refused("The token must be signed with HS256.");
      }
      for (byte[] secret : secrets) {
        if (parsed.verify(new MACVerifier(secret))) {
          return parsed.getJWTClaimsSet();
        }
      }
      throw new Refused("The token was not signed with this game's token secret.");
    } catch (Refused refused) {
      throw refused;
    } catch (ParseException | JOSEException | RuntimeException malformed) {
      // The parser meets some odd headers with an unchecked exception.
      throw new Refused("The token is not a signed JSON Web Token with well-formed claims.");
    }
  }
}
