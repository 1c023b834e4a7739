package dev.laurel.engine.ordered;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.state.Numbers;
import dev.laurel.engine.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * The scores that place in a rank. Ties share a place and skip the next.
 *
 * <p>While they are counted, the table maps each score to how many have it, and {@link #TOTAL} to
 * their sum. {@link #settle} turns the counts into places.
 */
record Podium(Contest.Rank rank, long places, Table scores) {
  private static final Object TOTAL = true;

  /** The holder's progress now, if it is enough to place at all. */
  static @Nullable Number score(Contest.Rank rank, Scope scope) {
    if (scope.note(Scope.Note.LAST_CONTRIBUTOR) == null) {
      return null;
    }
    scope.advance();
    Number progress = scope.progress();
    Number target = rank.target();
    if (progress == null) {
      return null;
    }
    if (target == null) {
      return rank.lowest() || Numbers.compare(progress, 0L) > 0 ? progress : null;
    }
    int order = Numbers.compare(progress, target);
    return (rank.lowest() ? order <= 0 : order >= 0) ? progress : null;
  }

  void count(Number score) {
    scores.tally(score, 1);
    scores.tally(TOTAL, 1);
    Table.Entry worst = requireNonNull(rank.lowest() ? scores.last() : scores.after(TOTAL));
    long tied = (Long) worst.value();
    if ((Long) requireNonNull(scores.get(TOTAL)) - tied >= places) {
      scores.remove(worst.key());
      scores.tally(TOTAL, -tied);
    }
  }

  void settle() {
    scores.remove(TOTAL);
    long place = 1;
    for (Table.Entry next = rank.lowest() ? scores.first() : scores.last();
        next != null;
        next = rank.lowest() ? scores.after(next.key()) : scores.before(next.key())) {
      scores.put(next.key(), place);
      place += (Long) next.value();
    }
  }

  @Nullable Integer place(Number score) {
    return scores.get(score) instanceof Long place ? (Integer) place.intValue() : null;
  }
}
