package dev.laurel.engine.ordered;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.state.Holder;
import java.util.function.Consumer;

/** The rows of a running rank. Each is read with the one frame, so it is good until the next. */
record RankRows(Achievement achievement, Holder ledger, Frame frame) {
  long count() {
    return ledger.table(Cell.SCOPES.of(achievement)).size();
  }

  Scope of(String holder) {
    frame.holder(holder);
    Object key = requireNonNull(ledger.cells().get(Cell.RANK_KEY.of(achievement)));
    return new Scope(achievement, ledger, key, frame);
  }

  /** Visits none if the rank is not running. */
  void forEach(Consumer<Scope> visitor) {
    if (ledger.cells().has(Cell.RANK_KEY.of(achievement))) {
      for (String holder = Scope.holderAfter(achievement, ledger, null);
          holder != null;
          holder = Scope.holderAfter(achievement, ledger, holder)) {
        visitor.accept(of(holder));
      }
    }
  }
}
