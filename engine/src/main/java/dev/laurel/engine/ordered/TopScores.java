package dev.laurel.engine.ordered;

import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.ordered.Standing.Place;
import dev.laurel.engine.state.Numbers;
import dev.laurel.engine.state.Values;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Keeps the best few of a rank's rows. Their places are not numbered yet. */
final class TopScores {
  private final Contest.Rank rank;
  private final int most;
  private final TreeSet<Place> kept;

  TopScores(Contest.Rank rank, int most) {
    this.rank = rank;
    this.most = most;
    kept = new TreeSet<>(order(rank));
  }

  /** The best first, and those who tie by their names. */
  static Comparator<Place> order(Contest.Rank rank) {
    Comparator<Number> rising = Numbers::compare;
    return Comparator.comparing(Place::progress, rank.lowest() ? rising : rising.reversed())
        .thenComparing(Place::holder, Values::compareText);
  }

  void offer(Scope row, Erasures erasures) {
    Number score = RankRows.competes(row, erasures) ? Podium.peek(rank, row) : null;
    if (score != null
        && kept.add(new Place(0, row.frame().holder(), score))
        && kept.size() > most) {
      kept.pollLast();
    }
  }

  List<Place> inOrder() {
    return List.copyOf(kept);
  }
}
