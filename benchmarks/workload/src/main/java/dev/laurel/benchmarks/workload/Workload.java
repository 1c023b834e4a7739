package dev.laurel.benchmarks.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A catalog and the first {@code events} events of a log, all made from one seed. */
public record Workload(Kind kind, long seed, int events, int players) {
  /** The workloads, with their full sizes. */
  public enum Kind {
    /** 200 counts, sums, maxima and distinct sets. */
    MAIN(10_000_000, 100_000),
    /** 200 achievements spread over every measure. */
    MEASURES(10_000_000, 100_000),
    /** 5,000 achievements. */
    WIDE(10_000_000, 100_000),
    /** The main catalog and events, each event naming its match. */
    MATCHES(10_000_000, 100_000),
    /** The main catalog, and enough events for each of ten million players to appear. */
    CROWD(16_000_000, 10_000_000);

    public final int events;
    public final int players;

    Kind(int events, int players) {
      this.events = events;
      this.players = players;
    }
  }

  public Workload prefix(int length) {
    return new Workload(kind, seed, length, players);
  }

  public String game() {
    return "bench-" + kind.name().toLowerCase(Locale.ROOT);
  }

  public String catalog() {
    String achievements = kind == Kind.MEASURES ? new EveryMeasure(seed).yaml() : rules().yaml();
    return "game: "
        + game()
        + "\n"
        + EventType.declarations(kind == Kind.MATCHES)
        + "achievements:\n"
        + achievements;
  }

  public Events log() {
    return new Events(
        seed, players, kind == Kind.CROWD, kind == Kind.MATCHES ? new Lobbies() : null);
  }

  /** The unlocks by the plain Java rules, which {@link Kind#MEASURES} does not have. */
  public List<Earned> unlocks() {
    Rules rules = rules();
    var earned = new ArrayList<Earned>();
    Rule.Unlocks collect =
        (cause, rule, tier, progress) ->
            earned.add(new Earned(cause.player(), rule.id(), tier, cause.id()));
    int[] last = lastEventOfEachPlayer();
    var live = new Progress[players];
    Events log = log();
    for (int i = 0; i < events; i++) {
      GameEvent event = log.next();
      if (!log.wasResend()) {
        int player = Events.number(event.player());
        Progress progress = live[player] == null ? new Progress() : live[player];
        progress.fold(rules, event, collect);
        live[player] = i == last[player] ? null : progress;
      }
    }
    return earned;
  }

  /** Knowing when to forget a player keeps ten million of them within a small heap. */
  private int[] lastEventOfEachPlayer() {
    int[] last = new int[players];
    Events log = log();
    for (int i = 0; i < events; i++) {
      last[Events.number(log.next().player())] = i;
    }
    return last;
  }

  Rules rules() {
    return switch (kind) {
      case MAIN, MATCHES, CROWD -> Rules.standard(seed);
      case WIDE -> Rules.wide(seed);
      case MEASURES -> throw new IllegalStateException("Only Laurel has every measure.");
    };
  }
}
