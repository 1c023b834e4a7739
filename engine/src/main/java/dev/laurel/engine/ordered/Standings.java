package dev.laurel.engine.ordered;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.ordered.Standing.Place;
import dev.laurel.engine.ordered.Standing.RankState;
import dev.laurel.engine.shuffle.Partitioner;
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
  private final OrderedState state;
  private final Map<Integer, Erasures> erasures = new HashMap<>();

  Standings(Catalog catalog, OrderedState state) {
    this.catalog = catalog;
    this.state = state;
  }

  /** For a reader with no stage. */
  public static Standings in(Catalog catalog, Store store) {
    return new Standings(catalog, new OrderedState(store));
  }

  /** Up to so many scopes in which its rank is running, or a place or slot has been taken. */
  public List<List<String>> scopesInPlay(Achievement achievement, int most) {
    return scopesInPlay(achievement, null, most);
  }

  /** The same, of those that come after a scope. */
  public List<List<String>> scopesInPlay(
      Achievement achievement, @Nullable List<String> after, int most) {
    return Stream.of(Slots.running(achievement), Partitioner.contested(achievement))
        .distinct()
        .flatMap(under -> new Slots(state).listed(under, after, most).stream())
        .distinct()
        .sorted(Values::compare)
        .limit(most)
        .toList();
  }

  /**
   * With at most {@code top} places. Ask the partition that {@link Partitioner#partition} names.
   */
  public Standing of(Achievement achievement, List<String> scope, int top, long now) {
    Contest contest = Partitioner.contest(achievement);
    var slots = new Slots(state);
    Contest.Pool pool = contest.pool();
    int taken = pool == null ? 0 : (int) slots.taken(OrderedState.ofPool(pool.name(), scope));
    String name = OrderedState.ofContest(achievement, Slots.raceScope(achievement, scope));
    Holder record = state.all().get(name);
    RankState state = null;
    if (contest.rank() != null) {
      boolean opened = contest.rank().open() == 0 || record.cells().has(OrderedState.OPENED);
      state =
          isOver(achievement, record, scope, now)
              ? RankState.CLOSED
              : opened ? RankState.OPEN : RankState.NOT_OPENED;
    }
    long[] entered = {0};
    List<Place> places =
        state == null || state == RankState.CLOSED
            ? List.of()
            : best(achievement, record, top, now, entered);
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

  /** A rank that no one entered has no timer to close it at its period's end. */
  private boolean isOver(Achievement achievement, Holder record, List<String> scope, long now) {
    Object key = ScopeKeys.of(achievement, scope);
    return Ranks.isClosed(achievement, record)
        || (key != null
            && !record.cells().has(Cell.RANK_KEY.of(achievement))
            && now - catalog.settle()
                >= Ranks.end(new Scope(achievement, record, key, frame("", now))));
  }

  private List<Place> best(
      Achievement achievement, Holder record, int top, long now, long[] entered) {
    var rows = new RankRows(achievement, record, frame("", now));
    Leaders leaders = Leaders.of(rows, erasures(achievement));
    List<Place> best = leaders == null ? null : leaders.best(top);
    if (leaders != null && best != null) {
      entered[0] = leaders.entered();
    } else {
      var all = new TopScores(Ranks.rank(achievement), top);
      forEachRow(
          achievement,
          record,
          now,
          row -> {
            all.offer(row, erasures(achievement));
            entered[0] += Podium.isEntered(row) ? 1 : 0;
          });
      best = all.inOrder();
    }
    // Those who won under earlier rules keep their places.
    int first = 1 + (int) record.cells().getLong(OrderedState.TAKEN);
    var places = new ArrayList<Place>();
    for (Place next : best) {
      Place above = places.isEmpty() ? null : places.get(places.size() - 1);
      boolean tied = above != null && Numbers.compare(above.progress(), next.progress()) == 0;
      places.add(
          new Place(
              above != null && tied ? above.place() : first + places.size(),
              next.holder(),
              next.progress()));
    }
    return places;
  }

  private void forEachRow(
      Achievement achievement, Holder record, long now, Consumer<Scope> visitor) {
    new RankRows(achievement, record, frame("", now))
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
    return catalog.achievements().stream()
        .filter(Achievement::ordered)
        .flatMap(one -> progress(one, holder, now).stream())
        .toList();
  }

  /** The same in one of them. */
  public List<Progress> progress(Achievement achievement, String holder, long now) {
    if (!achievement.ranked()) {
      Holder record = state.all().find(OrderedState.ofHolder(achievement, holder));
      return record == null ? List.of() : Progress.in(achievement, record, frame(holder, now));
    }
    return new Slots(state)
        .listed(Slots.running(achievement), null, Integer.MAX_VALUE).stream()
            .flatMap(scope -> row(achievement, scope, frame(holder, now)).stream())
            .map(Progress::now)
            .toList();
  }

  /** What holds a holder's progress here in an achievement that is no rank. */
  public Holder record(Achievement achievement, String holder) {
    return state.all().get(OrderedState.ofHolder(achievement, holder));
  }

  /** The row of the frame's holder in a rank, if that is running here. */
  public Optional<Scope> row(Achievement achievement, List<String> scope, Frame frame) {
    Holder record = state.all().get(OrderedState.ofContest(achievement, scope));
    return Optional.ofNullable(
            Ranks.isClosed(achievement, record)
                ? null
                : record.cells().get(Cell.RANK_KEY.of(achievement)))
        .map(key -> new Scope(achievement, record, key, frame))
        .filter(row -> !erasures(achievement).voids(row) && isWorthShowing(row));
  }

  /** Visits everyone's {@link #progress}, in no set order. */
  public void forEachProgress(long now, Consumer<Progress> visitor) {
    List<Achievement> ordered =
        catalog.achievements().stream().filter(Achievement::ordered).toList();
    state
        .all()
        .forEach(
            record -> {
              String holder = record.name().substring(1);
              for (Achievement achievement : ordered) {
                if (!achievement.ranked()
                    && OrderedState.ofHolder(achievement, holder).equals(record.name())) {
                  Progress.in(achievement, record, frame(holder, now)).forEach(visitor);
                } else if (achievement.ranked()) {
                  forEachRow(
                      achievement,
                      record,
                      now,
                      row -> {
                        if (isWorthShowing(row)) {
                          visitor.accept(Progress.now(row));
                        }
                      });
                }
              }
            });
  }

  /** As the fold would find it, which first drops the grants and revokes from before an erase. */
  private boolean isWorthShowing(Scope row) {
    erasures(row.achievement()).undoEarlierLives(row);
    Payment payment = Payment.of(row, row.nextTier());
    return Podium.isEntered(row) || payment.isHeld() || payment.isBarred();
  }

  private Erasures erasures(Achievement achievement) {
    return erasures.computeIfAbsent(
        achievement.binding().since(), track -> new Erasures(state, track));
  }

  private Frame frame(String holder, long now) {
    var frame = new Frame(catalog.slots());
    frame.beginWithoutEvent(holder, now);
    return frame;
  }
}
