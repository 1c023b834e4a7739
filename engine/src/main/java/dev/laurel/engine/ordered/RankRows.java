package dev.laurel.engine.ordered;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.state.Holder;
import java.util.function.Consumer;

/** The rows of a running rank. Each is read with the one frame, so it is good until the next. */
record RankRows(Achievement achievement, Holder record, Frame frame) {
  long count() {
    return record.table(Cell.SCOPES.of(achievement)).size();
  }

  Scope of(String holder) {
    frame.holder(holder);
    Object key = requireNonNull(record.cells().get(Cell.RANK_KEY.of(achievement)));
    return new Scope(achievement, record, key, frame);
  }

  /** Whether the row can place when its rank closes. */
  static boolean competes(Scope row, Erasures erasures) {
    boolean wonBefore =
        row.achievement().binding().refolded()
            && row.holder().table(OrderedState.WINNERS).get(row.frame().holder()) != null;
    return !wonBefore && !erasures.voids(row) && !Payment.of(row, row.nextTier()).isBarred();
  }

  /** Visits none if the rank is not running. */
  void forEach(Consumer<Scope> visitor) {
    if (record.cells().has(Cell.RANK_KEY.of(achievement))) {
      for (String holder = Scope.holderAfter(achievement, record, null);
          holder != null;
          holder = Scope.holderAfter(achievement, record, holder)) {
        visitor.accept(of(holder));
      }
    }
  }
}
