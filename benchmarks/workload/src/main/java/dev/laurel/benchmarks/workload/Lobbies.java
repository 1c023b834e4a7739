package dev.laurel.benchmarks.workload;

/** Puts events in matches. Each player keeps to one lobby, which plays one match after another. */
public final class Lobbies {
  private static final int LOBBIES = 1_000;
  // One `match_ended` in twenty has such a score, so a match is about 500 events.
  private static final int FINAL_SCORE = 9_000;

  /** The catalog's trigger for a match's last event. */
  public static final String MATCH_OVER =
      "{event: match_ended, where: score >= " + FINAL_SCORE + "}";

  private final int[] played = new int[LOBBIES];

  Lobbies() {}

  GameEvent binding(GameEvent event) {
    int lobby = Events.number(event.player()) % LOBBIES;
    GameEvent bound = event.in("m" + (played[lobby] * LOBBIES + lobby));
    if (event.type().name().equals("match_ended") && event.amount() >= FINAL_SCORE) {
      played[lobby]++;
    }
    return bound;
  }
}
