package dev.laurel.benchmarks.workload;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * An endless, seeded log. Players are Zipf-distributed; one event in a hundred is a resend and one
 * is late. Ten million events are a month of game time, and a shorter log is a prefix of a longer.
 */
public final class Events {
  /** How long, in game time, a peer must remember an id. No resend here is older. */
  public static final Duration RESEND_HORIZON = Duration.ofHours(1);

  private static final long START = Instant.parse("2025-03-01T00:00:00Z").toEpochMilli();
  private static final long STEP_MILLIS = 250;
  private static final long MOST_LATE_MILLIS = Duration.ofMinutes(30).toMillis();

  private final SplittableRandom random;
  private final double[] zipf;
  private final boolean everyone;
  private final GameEvent[] recent = new GameEvent[4096];
  private final @Nullable Lobbies lobbies;
  private long made;
  private boolean resend;

  /** With {@code everyone}, two events in three go through all the players in turn. */
  Events(long seed, int players, boolean everyone, @Nullable Lobbies lobbies) {
    this.lobbies = lobbies;
    this.random = new SplittableRandom(seed).split();
    this.everyone = everyone;
    this.zipf = new double[players];
    double total = 0;
    for (int rank = 0; rank < players; rank++) {
      total += 1.0 / (rank + 1);
      zipf[rank] = total;
    }
  }

  public GameEvent next() {
    resend = made > 0 && random.nextInt(100) == 0;
    if (resend) {
      return recent[random.nextInt((int) Math.min(made, recent.length))];
    }
    EventType type = EventType.at(random.nextInt(100));
    long lateness = random.nextInt(100) == 0 ? random.nextLong(1_000, MOST_LATE_MILLIS) : 0;
    var event =
        new GameEvent(
            // An odd multiplier makes ids that look random and never repeat.
            HexFormat.of().toHexDigits((made + 1) * 0x9e3779b97f4a7c15L),
            "player-" + player(),
            type,
            START + made * STEP_MILLIS - lateness,
            random.nextInt(type.kind().size()),
            random.nextInt(type.group().size()),
            random.nextInt(type.subject().size()),
            type.amountReachedBy(1 - random.nextDouble()));
    if (lobbies != null) {
      event = lobbies.binding(event);
    }
    recent[(int) (made++ % recent.length)] = event;
    return event;
  }

  /** Whether the latest event repeats an earlier one. */
  public boolean wasResend() {
    return resend;
  }

  private int player() {
    if (everyone && made % 3 != 2) {
      // Multiplying by a prime above any player count visits each player once, out of order.
      return (int) ((made - made / 3) % zipf.length * Integer.MAX_VALUE % zipf.length);
    }
    int found = Arrays.binarySearch(zipf, random.nextDouble(zipf[zipf.length - 1]));
    return found >= 0 ? found : -found - 1;
  }

  /** A player's number, from 0. */
  static int number(String player) {
    return Integer.parseInt(player, "player-".length(), player.length(), 10);
  }
}
