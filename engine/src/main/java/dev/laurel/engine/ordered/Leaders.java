package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.ordered.Standing.Place;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is near the top of a large rank, so that its standings need not read every row. It lists at
 * least all who are ahead of a bar, which rises as the list fills, so most events only compare
 * their score with that. It never decides what is paid.
 */
final class Leaders {
  private static final int KEPT = 128;
  static final int MOST = 2 * KEPT;

  private final RankRows rows;
  private final Erasures erasures;
  private final Contest.Rank rank;
  private Table listed;
  private long entered;
  // Null while all who have a score are listed.
  private @Nullable Place bar;

  private Leaders(RankRows rows, Erasures erasures, Table listed) {
    this.erasures = erasures;
    this.rows = rows;
    this.listed = listed;
    rank = Ranks.rank(rows.achievement());
  }

  /** Null for a rank that has none. */
  static @Nullable Leaders of(RankRows rows, Erasures erasures) {
    Object stored = rows.record().cells().get(Cell.RANK_LEADERS.of(rows.achievement()));
    if (stored == null) {
      return null;
    }
    var leaders = new Leaders(rows, erasures, part(stored, 0, Table.class));
    leaders.entered = longPart(stored, 1);
    if (part(stored, 2) instanceof String holder) {
      leaders.bar = new Place(0, holder, part(stored, 3, Number.class));
    }
    return leaders;
  }

  static void begin(RankRows rows, Erasures erasures) {
    var leaders = new Leaders(rows, erasures, rows.record().newTable());
    rows.forEach(
        row -> {
          if (!erasures.voids(row)) {
            leaders.note(row, false);
          }
        });
    leaders.store();
  }

  void follow(String holder, boolean wasEntered) {
    if (note(rows.of(holder), wasEntered)) {
      store();
    }
  }

  /** Call it before the erase is recorded. */
  void erase(String player, long command) {
    Scope row = rows.of(player);
    if (row.note(Scope.Note.LAST_CONTRIBUTOR) instanceof Long life
        && life < command
        && !erasures.voids(row)) {
      entered--;
      store();
    }
  }

  /** For a player who has no row any more. */
  void remove(String player) {
    listed.purge(player);
    if (bar != null && bar.holder().equals(player)) {
      // No name is ahead of the empty one, so this only raises the bar.
      bar = new Place(0, "", bar.progress());
    }
    store();
  }

  static void drop(Achievement achievement, Holder record) {
    record.discard(record.cells().get(Cell.RANK_LEADERS.of(achievement)));
    record.cells().put(Cell.RANK_LEADERS.of(achievement), null);
  }

  /** Whether anything has changed. */
  private boolean note(Scope row, boolean wasEntered) {
    int joined = (Podium.isEntered(row) ? 1 : 0) - (wasEntered ? 1 : 0);
    entered += joined;
    String holder = row.frame().holder();
    Number score = Podium.peek(rank, row);
    boolean added =
        score != null && isAhead(new Place(0, holder, score)) && listed.put(holder, true) == null;
    if (listed.size() > MOST) {
      raiseTheBar();
    }
    return added || joined != 0;
  }

  private boolean isAhead(Place place) {
    return bar == null || TopScores.order(rank).compare(place, bar) <= 0;
  }

  private void raiseTheBar() {
    List<Place> best = aheadOfTheBar(KEPT);
    bar = best.size() == KEPT ? best.get(KEPT - 1) : bar;
    rows.record().discard(listed);
    listed = rows.record().newTable();
    best.forEach(place -> listed.put(place.holder(), true));
  }

  private List<Place> aheadOfTheBar(int most) {
    var best = new TopScores(rank, most);
    listed.forEach((holder, any) -> best.offer(rows.of((String) holder), erasures));
    return best.inOrder().stream().filter(this::isAhead).toList();
  }

  private void store() {
    rows.record()
        .cells()
        .put(
            Cell.RANK_LEADERS.of(rows.achievement()),
            bar == null
                ? tuple(listed, entered, null, null)
                : tuple(listed, entered, bar.holder(), bar.progress()));
  }

  /** The rank's best, or null if too few are still ahead of the bar to tell. */
  @Nullable List<Place> best(int top) {
    List<Place> best = aheadOfTheBar(top);
    return bar == null || best.size() == top ? best : null;
  }

  long entered() {
    return entered;
  }
}
