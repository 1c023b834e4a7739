package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.fold.Fold;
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

  /** The {@link #score} with nothing changed. A holder whose custom measure fails has none. */
  static @Nullable Number peek(Contest.Rank rank, Scope scope) {
    int untouched = scope.holder().edits().mark();
    try {
      return score(rank, scope);
    } catch (RuntimeException | Error reportedWhenItIsPaid) {
      Fold.throwUnlessRepeatable(reportedWhenItIsPaid);
      return null;
    } finally {
      scope.holder().edits().undo(untouched);
    }
  }

  static boolean isEntered(Scope row) {
    return row.note(Scope.Note.LAST_CONTRIBUTOR) != null;
  }

  /** The holder's progress now, if it is enough to place at all. */
  static @Nullable Number score(Contest.Rank rank, Scope scope) {
    if (!isEntered(scope)) {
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

  /**
   * Gives some more scores their places, best first.
   *
   * @param cursor null at first, then what this returned
   * @return null when all have one
   */
  @Nullable Object settle(@Nullable Object cursor, int most) {
    scores.remove(TOTAL);
    Table.Entry next =
        cursor != null
            ? scores.ceiling(part(cursor, 0, Object.class))
            : rank.lowest() ? scores.first() : scores.last();
    long place = cursor == null ? 1 : longPart(cursor, 1);
    for (int done = 0; next != null && done < most; done++) {
      scores.put(next.key(), place);
      place += (Long) next.value();
      next = rank.lowest() ? scores.after(next.key()) : scores.before(next.key());
    }
    return next == null ? null : tuple(next.key(), place);
  }

  @Nullable Integer place(Number score) {
    return scores.get(score) instanceof Long place ? (Integer) place.intValue() : null;
  }
}
