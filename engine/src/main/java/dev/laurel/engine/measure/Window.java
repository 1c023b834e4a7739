package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.state.Table;
import org.jspecify.annotations.Nullable;

/** {@code within}. Its state is the terms still inside, by time and arrival, and their measure. */
final class Window extends Modifier {
  private final long millis;

  Window(Measure inner, long millis) {
    super(inner);
    this.millis = millis;
  }

  @Override
  public @Nullable Object add(@Nullable Object state, Match match, Moment moment) {
    if (moment.now() - match.time() > millis) {
      return state;
    }
    Table terms = state == null ? moment.newTable() : terms(state);
    Table.Entry before = terms.floor(tuple(match.time(), Long.MAX_VALUE));
    boolean sameTime = before != null && longPart(before.key(), 0) == match.time();
    long arrival = before != null && sameTime ? longPart(before.key(), 1) + 1 : 0;
    terms.put(tuple(match.time(), arrival), match.term());
    return tuple(terms, inner.add(measured(state), match, moment));
  }

  @Override
  public long expiry(Object state) {
    Table.Entry oldest = terms(state).first();
    return oldest == null ? Long.MAX_VALUE : longPart(oldest.key(), 0) + millis + 1;
  }

  @Override
  public @Nullable Object advance(Object state, Moment moment) {
    if (expiry(state) > moment.now()) {
      return state;
    }
    Table terms = terms(state);
    Table.Entry newest = terms.last();
    if (newest == null || hasLeft(newest, moment)) {
      return emptied(state, false, moment);
    }
    Object measured = measured(state);
    for (var e = terms.first(); e != null && hasLeft(e, moment); e = terms.after(e.key())) {
      terms.remove(e.key());
      if (inner instanceof Retractable retractable && measured != null) {
        measured = retractable.retract(measured, match(e), moment);
      }
    }
    if (!(inner instanceof Retractable)) {
      moment.discard(measured);
      measured = refolded(terms, moment);
    }
    return tuple(terms, measured);
  }

  @Override
  public boolean forgets() {
    // A refold would bring back what was forgotten.
    return inner.forgets() && inner instanceof Retractable;
  }

  @Override
  public Object forget(Object state, Object key, Moment moment) {
    Object measured = measured(state);
    return measured == null ? state : tuple(terms(state), inner.forget(measured, key, moment));
  }

  private @Nullable Object refolded(Table terms, Moment moment) {
    @Nullable Object[] measured = {null};
    terms.forEach(
        (key, term) ->
            measured[0] = inner.add(measured[0], match(new Table.Entry(key, term)), moment));
    return measured[0];
  }

  private boolean hasLeft(Table.Entry entry, Moment moment) {
    return moment.now() - longPart(entry.key(), 0) > millis;
  }

  private static Match match(Table.Entry entry) {
    return new Match().set(entry.value(), longPart(entry.key(), 0), null, 0);
  }

  private static Table terms(Object state) {
    return part(state, 0, Table.class);
  }
}
