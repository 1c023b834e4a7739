package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.same;
import static java.util.Objects.requireNonNull;

import dev.laurel.benchmarks.interfaces.Plays.Play;
import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;

/** The engine alone, with one achievement. Plain Java says what it must come to. */
final class MeasureCases {
  private static final Sizes SIZES = Sizes.of("events", 1_000, 10_000);
  private static final String PLAYER = "ann";
  private static final String PLAY = "event: play, ";
  private static final String FAR = ", target: 100000";
  private static final String GRID =
      "connected: {node: key, links: '[key + 1, key + " + Plays.GRID_WIDTH + "]'}";
  private static final String CATALOG =
      """
      game: measures
      events: {play: {key: int, amount: int}, never: {key: int}}
      %s
      achievements: {it: {%s}}
      """;
  private static final Catalog COUNT = catalog(PLAY + "target: 1000000");

  private final long seed;
  private final Map<Integer, Plays> histories = new HashMap<>();

  MeasureCases(long seed) {
    this.seed = seed;
  }

  List<Case> all() {
    return List.of(
        stat("sum", "sum: amount, target: 1000000000", plays -> plays.amounts().getSum()),
        stat("max", "max: amount" + FAR, plays -> plays.amounts().getMax()),
        progress(
            "min",
            "stats: {low: {event: play, min: amount}}, progress: low + 1" + FAR,
            plays -> plays.amounts().getMin() + 1),
        stat("latest", "latest: amount" + FAR, plays -> plays.last().amount()),
        stat("distinct", "distinct: key" + FAR, plays -> plays.distinct(Play::key)),
        stat("streak", "streak: day" + FAR, plays -> plays.streak(plays.last().day())),
        progress("sequence", "sequence: [play, play, never], within: 1d", plays -> 2),
        stat("connected", GRID + FAR, plays -> plays.largestGroup(0)),
        stat(
            "connected, forget",
            GRID
                + ", where: amount >= 10, forget: {event: play, where: amount < 10, key: key}"
                + FAR,
            plays -> plays.largestGroup(10)),
        stat("custom", "custom: {name: tally}, target: 1000000", Plays::count),
        stat("custom, within", "custom: {name: tally}, within: 1d" + FAR, in(1, Plays::count)),
        stat("within", "within: 30d" + FAR, in(30, Plays::count)),
        stat("max, within", "max: amount, within: 30d" + FAR, in(30, p -> p.amounts().getMax())),
        stat(
            "distinct, within",
            "distinct: key, within: 30d" + FAR,
            in(30, plays -> plays.distinct(Play::key))),
        stat("gap", "gap: 1d, target: 1000000", Plays::count),
        stat(
            "reset",
            "reset: {event: play, where: amount < 10}" + FAR,
            plays -> plays.since(play -> play.amount() < 10).count()),
        stat("by", "by: key" + FAR, plays -> plays.bestKey(Plays::count)),
        stat(
            "by, each",
            "by: key, each: value >= 10" + FAR,
            plays -> plays.by(Play::key).filter(key -> key.count() >= 10).count()),
        stat("by, within", "by: key, within: 30d" + FAR, in(30, p -> p.bestKey(Plays::count))),
        stat(
            "by, streak",
            "by: key, streak: day" + FAR,
            plays -> plays.bestKey(key -> key.streak(plays.last().day()))),
        stat("per", "per: key" + FAR, Plays::count),
        stat("period", "period: day, repeat: each" + FAR, Plays::count),
        ordered("for", "for: string(amount)", plays -> plays.distinct(Play::amount)),
        ordered(
            "owner",
            "owner: string(amount), repeat: always, target: 10",
            plays -> plays.by(Play::amount).mapToLong(owner -> owner.count() / 10).sum()),
        ordered("first", "per: amount, repeat: each, first: 1", p -> p.distinct(Play::amount)),
        ordered("pool", "per: amount, repeat: each, pool: one", p -> p.distinct(Play::amount)),
        ordered(
            "rank",
            "period: year, rank: {places: 100000}",
            plays ->
                plays.distinct(p -> List.of(p.key(), LocalDate.ofEpochDay(p.day()).getYear()))),
        ordered(
            "hold",
            "target: 10, hold: 1h",
            plays -> plays.by(Play::key).filter(key -> key.count() >= 10).count()));
  }

  private static ToLongFunction<Plays> in(int days, ToLongFunction<Plays> measure) {
    return plays -> measure.applyAsLong(plays.ofLastDays(days));
  }

  private Case stat(String name, String keys, ToLongFunction<Plays> expected) {
    return progress(name, PLAY + keys, expected);
  }

  /** One player has the whole history. */
  private Case progress(String name, String keys, ToLongFunction<Plays> expected) {
    return measure(name, keys, play -> PLAYER, expected, Folded::progress);
  }

  /** Each key is a player, and the unlocks are counted. */
  private Case ordered(String name, String keys, ToLongFunction<Plays> expected) {
    return measure(name, PLAY + keys, play -> "p" + play.key(), expected, (f, now) -> f.unlocks);
  }

  private Case measure(
      String name,
      String keys,
      Function<Play, String> player,
      ToLongFunction<Plays> expected,
      ToLongBiFunction<Folded, Long> result) {
    return new Case(
        "measure `" + name + "`",
        SIZES,
        "a count",
        (size, watch) -> {
          Plays plays = histories.computeIfAbsent(size, count -> Plays.of(seed, count));
          List<Event> events = plays.events(player);
          Catalog catalog = catalog(keys);
          Folded folded = watch.laurel(() -> new Folded(catalog, events));
          same(expected.applyAsLong(plays), result.applyAsLong(folded, plays.last().time()));
          watch.floor(() -> same(0, new Folded(COUNT, events).unlocks));
        });
  }

  private static Catalog catalog(String keys) {
    String pools = keys.contains("pool:") ? "pools: {one: {costs: [1]}}" : "";
    return Catalog.load(
        List.of(new CatalogFile("measure.yaml", CATALOG.formatted(pools, keys))),
        Map.of("tally", new TallyPlugin()));
  }

  /** A finished fold. */
  private static final class Folded implements Outputs {
    private final Playthrough game;
    private long unlocks;

    Folded(Catalog catalog, List<Event> events) {
      game = new Playthrough(catalog, this, System.currentTimeMillis());
      events.forEach(game::accept);
      game.finish();
    }

    long progress(long now) {
      return game.progress(PLAYER, now).stream()
          .mapToLong(scope -> requireNonNull(scope.progress()).longValue())
          .sum();
    }

    @Override
    public void unlock(Unlock unlock) {
      unlocks++;
    }

    @Override
    public void notice(Notice notice) {}

    @Override
    public void problem(Event event, Problem problem) {
      throw new BenchmarkException("The engine did not fold " + event + ": " + problem);
    }
  }
}
