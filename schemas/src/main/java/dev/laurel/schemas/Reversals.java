package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.UUID;

/** Makes reversals, each with an id that is the same on every run and in every release. */
public final class Reversals {
  private Reversals() {}

  /** Withdraws an unlock. That happens at most once, so the id follows from the unlock's. */
  public static Reversal takeBack(Unlock unlock, Instant time, int command) {
    return new Reversal(
        "take-back-" + unlock.getId(),
        ReversalKind.TAKE_BACK,
        unlock.getGame(),
        unlock.getPlayer(),
        time,
        command,
        unlock);
  }

  /** Announces that this command erased the player. */
  public static Reversal erase(String game, String player, Instant time, int command) {
    UUID id = UUID.nameUUIDFromBytes((game + "|" + command + "|" + player).getBytes(UTF_8));
    return new Reversal("erase-" + id, ReversalKind.ERASE, game, player, time, command, null);
  }
}
