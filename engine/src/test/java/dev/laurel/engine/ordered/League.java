package dev.laurel.engine.ordered;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Game;
import dev.laurel.engine.Heard;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.measure.Moment;
import dev.laurel.engine.outcome.Notice;
import java.util.List;
import java.util.Locale;

/** A game of teams and matches for the ordered stage's stories, and their outcomes in words. */
final class League {
  private static final String EVENTS =
      """
      game: test
      events:
        scored: {match: string, team: string, goals: {type: int, default: 1}, party: [string], zone: string}
        fouled: {match: string, team: string, party: [string], victim: string}
        claimed: {match: string, team: string, party: [string], prize: string}
        ended: {match: string, team: string, party: [string], players: int}
      pools:
        prizes: {costs: [8, 14]}
      achievements:
      """;

  private League() {}

  /**
   * The custom measure {@code brittle}: the latest {@code of}. It fails when it is given 13 or 18.
   * When it is read, it fails on 14 and 19, and on 17 if a hold is ending; it gives an Integer for
   * 15 and NaN for 16.
   */
  private static final class Brittle implements CustomMeasure {
    @Override
    public String name() {
      return "brittle";
    }

    @Override
    public Measure create(Arguments arguments) {
      Expression of = arguments.number("of");
      return new Measure() {
        @Override
        public Object term(Frame frame) {
          return of.evaluate(frame);
        }

        @Override
        public Object add(Object state, Match match, Moment moment) {
          if (match.term().equals(13L)) {
            throw new IllegalStateException("cannot add");
          }
          if (match.term().equals(18L)) {
            throw new StackOverflowError();
          }
          return match.term();
        }

        @Override
        public Number value(Object state, Moment moment) {
          long latest = state == null ? 0 : (Long) state;
          if (latest == 19) {
            throw new NoClassDefFoundError("Missing");
          }
          if (latest == 14 || (latest == 17 && moment.frame().event().id().isEmpty())) {
            throw new IllegalStateException("cannot read");
          }
          return latest == 15 ? (Number) 15 : latest == 16 ? (Number) Double.NaN : (Number) latest;
        }
      };
    }
  }

  static Catalog catalog(String achievements) {
    return catalog(achievements, "");
  }

  static Catalog catalog(String achievements, String top) {
    return Catalogs.load(EVENTS + achievements.indent(2) + top, new Brittle());
  }

  /** A file, which must be finished before anything ordered comes of it. */
  static Game play(String achievements) {
    return Game.play(catalog(achievements));
  }

  static List<String> winners(Game game) {
    return winners(game.finish().heard());
  }

  /** Each as "PLAYER ACHIEVEMENT[ tier N][ in SCOPE][ for OWNER][ #PLACE][ costs COST]". */
  static List<String> winners(Heard heard) {
    return heard.unlocks().stream()
        .map(
            one ->
                one.player()
                    + " "
                    + one.achievement()
                    + part(" tier ", one.tier() == 1 ? null : one.tier())
                    + part(" in ", one.scope().isEmpty() ? null : String.join("/", one.scope()))
                    + part(" for ", one.owner())
                    + part(" #", one.place())
                    + part(" costs ", one.cost()))
        .toList();
  }

  /** All but those of progress, each as "PLAYER ACHIEVEMENT KIND[ REASON][ costs COST]". */
  static List<String> notices(Heard heard) {
    return heard.notices().stream()
        .filter(one -> one.kind() != Notice.Kind.PROGRESS)
        .map(
            one ->
                (one.player()
                        + " "
                        + one.achievement()
                        + part(" ", one.kind())
                        + part(" ", one.reason())
                        + part(" costs ", one.cost()))
                    .toLowerCase(Locale.ROOT))
        .toList();
  }

  private static String part(String lead, Object value) {
    return value == null ? "" : lead + value;
  }
}
