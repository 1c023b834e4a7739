package dev.laurel.engine;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A game to tell a story in. Events get the ids e1, e2 and so on; times are {@link Events}'. */
public final class Game {
  /** Who got what. */
  public record Won(String player, String achievement, int tier, List<String> scope) {
    public Won tier(int number) {
      return new Won(player, achievement, number, scope);
    }

    public Won in(String... names) {
      return new Won(player, achievement, tier, List.of(names));
    }
  }

  private static final Pattern LINE = Pattern.compile("(\\S+)(?: (\\d\\S*))?(?: (.*))?");

  private final Heard heard = new Heard();
  private final Playthrough playthrough;
  private int sent;
  private long lastTime = Events.START;

  private Game(Catalog catalog) {
    playthrough = new Playthrough(catalog, heard, Events.PRESENT);
  }

  /** These achievements over the events of {@link Catalogs}. */
  public static Game play(String achievements) {
    return play(achievements, "");
  }

  /** The same with more top-level keys. */
  public static Game play(String achievements, String top) {
    return play(Catalogs.load(Catalogs.text(achievements, top)));
  }

  public static Game play(Catalog catalog) {
    return new Game(catalog);
  }

  public static Won unlock(String player, String achievement) {
    return new Won(player, achievement, 1, List.of());
  }

  public Game send(String player, String type, String time) {
    return send(player, type, time, "");
  }

  /** The attributes are YAML, such as {@code weapon: axe, damage: 3}. */
  public Game send(String player, String type, String time, String attributes) {
    accept(Events.event("e" + ++sent, player, type, Events.time(time), attributes));
    return this;
  }

  /**
   * Sends one player's events, each written {@code TYPE [TIME] [ATTRIBUTES]}. One without a time
   * has that of the event before it.
   */
  public Game by(String player, String... events) {
    for (String event : events) {
      Matcher parts = LINE.matcher(event);
      if (!parts.matches()) {
        throw new IllegalArgumentException(event);
      }
      long time = parts.group(2) == null ? lastTime : Events.time(parts.group(2));
      String attributes = parts.group(3) == null ? "" : parts.group(3);
      accept(Events.event("e" + ++sent, player, parts.group(1), time, attributes));
    }
    return this;
  }

  public Game ann(String... events) {
    return by("ann", events);
  }

  public Admission accept(Event event) {
    lastTime = event.time();
    return playthrough.accept(event);
  }

  /** Ends the log, and lets time run on. */
  public Game finish() {
    playthrough.finish();
    return this;
  }

  public List<Won> unlocks() {
    return heard.unlocks().stream()
        .map(one -> new Won(one.player(), one.achievement(), one.tier(), one.scope()))
        .toList();
  }

  /** The id of the event behind each unlock. */
  public List<String> causes() {
    return heard.unlocks().stream().map(Unlock::event).toList();
  }

  /** Each notice as its event's id and kind, then any percentage or reason: "e2 progress 50". */
  public List<String> notices() {
    return heard.notices().stream().map(Game::words).toList();
  }

  private static String words(Notice notice) {
    Object detail = notice.percent() != null ? notice.percent() : notice.reason();
    return (notice.event() + " " + notice.kind() + (detail == null ? "" : " " + detail))
        .toLowerCase(Locale.ROOT);
  }

  public List<Reason> problems() {
    return heard.problems().stream().map(Problem::reason).toList();
  }

  /** The outputs in full. */
  public Heard heard() {
    return heard;
  }

  /** Every scope of a holder, at the time of the last event sent. */
  public List<Progress> scopes(String holder) {
    return playthrough.progress(holder, lastTime);
  }

  /** Ann's progress in the only scope that she has touched; null is no value. */
  public Number progress() {
    List<Progress> scopes = scopes("ann");
    if (scopes.size() > 1) {
      throw new AssertionError("Ann has touched " + scopes.size() + " scopes.");
    }
    return scopes.isEmpty() ? Long.valueOf(0) : scopes.get(0).progress();
  }
}
