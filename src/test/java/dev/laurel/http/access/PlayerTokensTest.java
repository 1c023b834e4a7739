package dev.laurel.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.http.access.PlayerTokens.Pass;
import dev.laurel.schemas.wire.Hmac;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlayerTokensTest {
  private static final String NEW = "the-new-secret-0123456789-0123456789";
  private static final String OLD = "the-old-secret-0123456789-0123456789";
  private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);
  private static final Pass ANN = new Pass("ann", NOW.plusSeconds(600));
  private static final String HS256 = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
  private static final String CLAIMS = "{\"sub\":\"ann\",\"aud\":\"zoo\",\"exp\":1800000600}";

  private final PlayerTokens tokens =
      new PlayerTokens(
          "zoo", Keys.in(new Environment(Map.of(Keys.TOKEN_SECRET, NEW + "," + OLD))), "game key");

  /** As a game server with no library would, from the RFC. */
  private static String byHand(String header, String claims, String secret) {
    String signed = encode(header.getBytes(UTF_8)) + "." + encode(claims.getBytes(UTF_8));
    return signed + "." + encode(Hmac.of(secret.getBytes(UTF_8), signed));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  @Test
  void gameServerMintsItsOwnWithEitherSecret() {
    assertThat(tokens.check(byHand(HS256, CLAIMS, NEW), NOW)).isEqualTo(ANN);
    assertThat(tokens.check(byHand(HS256, CLAIMS, OLD), NOW)).isEqualTo(ANN);
    assertThat(
            tokens.check(byHand(HS256, CLAIMS.replace("\"ann\"", "76561198000000001"), NEW), NOW))
        .isEqualTo(new Pass("76561198000000001", ANN.expiry()));
  }

  @Test
  void withoutASecretTheGamesInstancesStillAgreeAndNoOtherGameDoes() {
    var longest = new Pass("\u0001".repeat(1024), ANN.expiry());
    String token = new PlayerTokens("zoo", Keys.NONE, "game key").mint(longest);

    assertThat(PlayerTokens.resemblesOne(token)).isTrue();
    assertThat(new PlayerTokens("zoo", Keys.NONE, "game key").check(token, NOW)).isEqualTo(longest);
    assertThatThrownBy(() -> new PlayerTokens("zoo", Keys.NONE, "other").check(token, NOW))
        .hasMessageContaining("not signed with");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"sub":"ann","aud":"zoo","exp":1800000000}                  | expired
          {"sub":"ann","aud":"zoo","exp":1800000600000}               | epoch seconds
          {"sub":"ann","aud":"zoo","exp":1800090000}                  | 24 hours
          {"sub":"ann","aud":"zoo"}                                   | `exp`
          {"aud":"zoo","exp":1800000600}                              | `sub`
          {"sub":"ann","aud":"farm","exp":1800000600}                 | `aud`
          {"sub":"ann","exp":1800000600}                              | `aud`
          {"sub":"ann","aud":"zoo","exp":1800000600,"nbf":1800000500} | `nbf`
          {"sub":"ann","aud":"zoo","exp":"soon"}                      | well-formed
          null                                                        | token
          """)
  void wellSignedTokenNeedsItsClaims(String claims, String why) {
    refused(byHand(HS256, claims, NEW), why);
  }

  @Test
  void onlyHs256WithTheSecretWillDo() {
    refused(byHand(HS256, CLAIMS, NEW + "x"), "not signed with");
    refused(byHand("{\"alg\":\"none\"}", CLAIMS, NEW).replaceFirst("[^.]*$", ""), "not a signed");
    refused(byHand("{\"alg\":\"RS256\"}", CLAIMS, NEW), "HS256");
    refused(byHand("[".repeat(5_000), CLAIMS, NEW), "not a signed");
    refused(byHand(HS256, " ".repeat(20_000) + CLAIMS, NEW), "12 KiB");
  }

  @Test
  void noChangeToATokenMakesItSayAnythingElse() {
    var random = new Random(7);
    String token = tokens.mint(ANN);
    for (int i = 0; i < 500; i++) {
      var changed = new StringBuilder(token);
      changed.setCharAt(random.nextInt(token.length()), (char) (' ' + random.nextInt(95)));
      try {
        assertThat(tokens.check(changed.toString(), NOW)).isEqualTo(ANN);
      } catch (PlayerTokens.Refused refused) {
        assertThat(refused).hasMessageStartingWith("The token");
      }
    }
  }

  private void refused(String token, String why) {
    assertThatThrownBy(() -> tokens.check(token, NOW))
        .isInstanceOf(PlayerTokens.Refused.class)
        .hasMessageContaining(why);
  }
}
