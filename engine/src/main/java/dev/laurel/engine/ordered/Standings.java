package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.ordered.Standing.Place;
import dev.laurel.engine.ordered.Standing.RankState;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Numbers;
import dev.laurel.engine.state.Store;
import dev.laurel.engine.state.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition of the ordered stage, changing nothing. A scope of a contest lies in one
 * partition, and a holder's progress may lie in several.
 */
public final class Standings {
  private final Catalog catalog;
  private final Ledgers ledgers;
  private final Map<Integer, Erasures> erasures = new HashMap<>();

  Standings(Catalog catalog, Ledgers ledgers) {
    this.catalog = catalog;
    this.ledgers = ledgers;
  }

  /** For a reader with no stage. */
  public static Standings in(Catalog catalog, Store store) {
    return new Standings(catalog, new Ledgers(store));
  }

  /** Up to so many scopes in which its rank is running, or a place or slot has been taken. */
  public List<List<String>> scopesInPlay(Achievement achievement, int most) {
    return scopesInPlay(achievement, null, most);
  }

  /** The same, of those that come after a scope. */
  public List<List<String>> scopesInPlay(
      Achievement achievement, @Nullable List<String> after, int most) {
    return Stream.of(Slots.running(achievement), Routes.contested(achievement))
        .distinct()
        .flatMap(under -> new Slots(ledgers).listed(under, after, most).stream())
        .distinct()
        .sorted(Values::compare)
        .limit(most)
        .toList();
  }

  /** With at most {@code top} places. Ask the partition that {@link Routes#partition} names. */
  public Standing of(Achievement achievement, List<String> scope, int top, long now) {
    Contest contest = Routes.contest(achievement);
    var slots = new Slots(ledgers);
    Contest.Pool pool = contest.pool();
    int taken = pool == null ? 0 : (int) slots.taken(Ledgers.ofPool(pool.name(), scope));
    String name = Ledgers.ofContest(achievement, Slots.raceScope(achievement, scope));
    Holder ledger = ledgers.all().get(name);
    RankState state = null;
    if (contest.rank() != null) {
      boolean opened = contest.rank().open() == 0 || ledger.cells().has(Ledgers.OPENED);
      state =
          Ranks.isClosed(achievement, ledger)
              ? RankState.CLOSED
              : opened ? RankState.OPEN : RankState.NOT_OPENED;
    }
    long[] entered = {0};
    List<Place> places =
        state == null || state == RankState.CLOSED
            ? List.of()
            : best(achievement, ledger, top, now, entered);
    return new Standing(
        achievement,
        scope,
        state,
        places,
        entered[0],
        contest.first() == 0 ? null : contest.first() - slots.taken(name),
        pool == null ? null : (long) pool.costs().size() - taken,
        pool == null || taken == pool.costs().size() ? null : pool.costs().get(taken));
  }

  private List<Place> best(
      Achievement achievement, Holder ledger, int top, long now, long[] entered) {
    var rows = new RankRows(achievement, ledger, frame("", now));
    Leaders leaders = Leaders.of(rows, erasures(achievement));
    List<Place> best = leaders == null ? null : leaders.best(top);
    if (leaders != null && best != null) {
      entered[0] = leaders.entered();
    } else {
      var all = new Best(Ranks.rank(achievement), top);
      forEachRow(
          achievement,
          ledger,
          now,
          row -> {
            all.offer(row);
            entered[0] += Podium.isEntered(row) ? 1 : 0;
          });
      best = all.inOrder();
    }
    var places = new ArrayList<Place>();
    for (Place next : best) {
      Place above = places.isEmpty() ? null : places.get(places.size() - 1);
      boolean tied = above != null && Numbers.compare(above.progress(), next.progress()) == 0;
      places.add(
          new Place(
              above != null && tied ? above.place() : places.size() + 1,
              next.holder(),
              next.progress()));
    }
    return places;
  }

  private void forEachRow(
      Achievement achievement, Holder ledger, long now, Consumer<Scope> visitor) {
    new RankRows(achievement, ledger, frame("", now))
        .forEach(
            row -> {
              if (!erasures(achievement).voids(row)) {
                visitor.accept(row);
              }
            });
  }

  /**
   * A player's or owner's progress here in the ordered achievements; of ranks, the running ones.
   */
  public List<Progress> progress(String holder, long now) {
    var all = new ArrayList<Progress>();
    for (Achievement achievement : catalog.achievements()) {
      if (!achievement.ordered()) {
        continue;
      }
      if (Routes.contest(achievement).rank() == null) {
        Holder ledger = ledgers.all().find(Ledgers.ofHolder(achievement, holder));
        all.addAll(
            ledger == null ? List.of() : Progress.in(achievement, ledger, frame(holder, now)));
        continue;
      }
      for (List<String> scope :
          new Slots(ledgers).listed(Slots.running(achievement), null, Integer.MAX_VALUE)) {
        row(achievement, scope, frame(holder, now))
            .filter(row -> !row.isBlank())
            .ifPresent(row -> all.add(Progress.now(row)));
      }
    }
    return all;
  }

  /** What holds a holder's progress here in an achievement that is no rank. */
  public Holder ledger(Achievement achievement, String holder) {
    return ledgers.all().get(Ledgers.ofHolder(achievement, holder));
  }

  /** The row of the frame's holder in a rank, if that is running here. */
  public Optional<Scope> row(Achievement achievement, List<String> scope, Frame frame) {
    Holder ledger = ledgers.all().get(Ledgers.ofContest(achievement, scope));
    return Optional.ofNullable(
            Ranks.isClosed(achievement, ledger)
                ? null
                : ledger.cells().get(Cell.RANK_KEY.of(achievement)))
        .map(key -> new Scope(achievement, ledger, key, frame))
        .filter(row -> !erasures(achievement).voids(row));
  }

  /** Visits everyone's {@link #progress}, in no set order. */
  public void forEachProgress(long now, Consumer<Progress> visitor) {
    List<Achievement> ordered =
        catalog.achievements().stream().filter(Achievement::ordered).toList();
    ledgers
        .all()
        .forEach(
            ledger -> {
              String holder = ledger.name().substring(1);
              for (Achievement achievement : ordered) {
                if (Routes.contest(achievement).rank() == null
                    && Ledgers.ofHolder(achievement, holder).equals(ledger.name())) {
                  Progress.in(achievement, ledger, frame(holder, now)).forEach(visitor);
                } else if (Routes.contest(achievement).rank() != null) {
                  forEachRow(
                      achievement,
                      ledger,
                      now,
                      row -> {
                        if (!row.isBlank()) {
                          visitor.accept(Progress.now(row));
                        }
                      });
                }
              }
            });
  }

  private Erasures erasures(Achievement achievement) {
    return erasures.computeIfAbsent(
        achievement.seat().since(), track -> new Erasures(ledgers, track));
  }

  private Frame frame(String holder, long now) {
    var frame = new Frame(catalog.slots());
    frame.beginWithoutEvent(holder, now);
    return frame;
  }
}
