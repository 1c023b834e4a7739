package dev.laurel.http.access;

import dev.laurel.engine.event.EventLimits;
import dev.laurel.http.JsonRequest;
import dev.laurel.http.Need;
import dev.laurel.http.Router;
import dev.laurel.http.Routes;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells callers what their credential is good for, and mints player tokens. */
public record AccessRoutes(Gate gate) implements Routes {
  record Access(boolean keys, Set<Role> may, @Nullable String player) {}

  record Token(String token, String player, String expires) {}

  @Override
  public void addTo(Router router) {
    router.get("/v1/access", Need.ANYONE, this::access);
    // A token allows a part of what the read key does, so minting one gains its holder nothing.
    router.post("/v1/tokens", Need.READ, this::mint);
  }

  private void access(Context request) {
    Caller caller = gate.identify(request);
    PlayerTokens.Pass pass = caller.pass();
    request.json(new Access(gate.hasKeys(), caller.may(), pass == null ? null : pass.player()));
  }

  private void mint(Context request) {
    var body = JsonRequest.of(request, JsonRequest.SMALL, "player", "seconds");
    String player = body.text("player");
    if (player.length() > EventLimits.LONGEST_NAME) {
      throw new BadRequestResponse("`player` is longer than 1,024 characters.");
    }
    Integer seconds =
        body.optionalNumber("seconds", 1, (int) PlayerTokens.LONGEST_LIFE.toSeconds());
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Instant expiry = seconds == null ? now.plus(PlayerTokens.USUAL_LIFE) : now.plusSeconds(seconds);
    String token = gate.tokens().mint(new PlayerTokens.Pass(player, expiry));
    request.json(new Token(token, player, expiry.toString()));
  }
}
