package dev.laurel.engine.fold;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.catalog.Seat;
import dev.laurel.engine.catalog.Tier;
import dev.laurel.engine.state.Digests;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The record of one unlock for one holder, over all its occurrences: what has been paid under any
 * rules, and what has been earned under the present ones.
 */
public record Payment(Holder holder, Seat seat, Object key) {
  /** The occurrence of an unlock that is earned but not to be paid. */
  public static final long NOT_DUE = 0;

  /** In a rank's record, the holders are told apart by the key. */
  public static Payment of(Scope scope, Tier tier) {
    Achievement achievement = scope.achievement();
    Seat seat = achievement.seat();
    Object key =
        achievement.ranked()
            ? scope.frame().holder()
            : key(seat, seat.repeat() == Repeat.EACH ? scope.names() : List.of(), tier.number());
    return new Payment(scope.holder(), seat, key);
  }

  public static Object key(Seat seat, List<String> scope, long tier) {
    return seat.repeat() == Repeat.EACH ? tuple(scope, tier) : (Object) tier;
  }

  public boolean isHeld() {
    return !seat.shadow() && read(Cell.PAID) % 2 == 1;
  }

  public boolean isBarred() {
    return read(Cell.BARRED) != 0;
  }

  void bar(boolean barred) {
    if (barred != isBarred()) {
      holder.put(Cell.BARRED.of(seat), key, barred ? (Object) 1L : null);
    }
  }

  /** Whether earning it now would pay. */
  boolean wouldPay(boolean history) {
    return !seat.shadow() && (!seat.refolded() || isDue(read(Cell.EARNED) + 1, history));
  }

  /** Records that it is earned once more, and gives the occurrence to pay, if any. */
  public long earn(boolean history) {
    if (seat.shadow()) {
      return NOT_DUE;
    }
    if (!seat.refolded()) {
      return pay(paid() + 1);
    }
    long earned = count(read(Cell.EARNED) + 1);
    return isDue(earned, history) ? pay(paid() + 1) : keep(earned);
  }

  /** The same by a command, which a refold meets again. */
  long grant(Scope scope, long command, boolean history) {
    if (seat.shadow()) {
      return NOT_DUE;
    }
    return isNew(scope, command)
        ? earn(history)
        : keep(count(Math.min(read(Cell.EARNED) + 1, paid())));
  }

  /**
   * Notes the amendment, and says whether it is the first time. With {@code always} each one
   * counts: a command may have several for one unlock, and an owner's may come in any order.
   */
  boolean isNew(Scope scope, long command) {
    Object amended =
        seat.repeat() == Repeat.ALWAYS
            ? tuple(command, scope.names(), Digests.pseudonym(scope.frame().event().player()))
            : key;
    int cell = Cell.AMENDED.of(seat);
    if (seat.shadow()
        || (holder.table(cell).get(amended) instanceof Long last && command <= last)) {
      return false;
    }
    holder.put(cell, amended, command);
    return true;
  }

  /** Whether this occurrence from the ordered stage is no repeat. */
  public boolean hear(long occurrence) {
    if (occurrence <= read(Cell.HEARD)) {
      return false;
    }
    holder.put(Cell.HEARD.of(seat), key, occurrence);
    return true;
  }

  /**
   * The occurrence to pay for one that the ordered stage has counted, if any. That stage does not
   * know what the achievement paid before it was ordered.
   */
  public long confirm(long occurrence, boolean history) {
    return isDue(occurrence, history) ? pay(Math.max(occurrence, paid() + 1)) : keep(occurrence);
  }

  /** It is held no more, unless history is taking away an occurrence before the last one paid. */
  public void release(boolean history) {
    if (isHeld() && (!history || read(Cell.EARNED) >= paid())) {
      holder.put(Cell.PAID.of(seat), key, 2 * paid());
    }
  }

  /** What an erase leaves of a value in a table of payments. */
  public static Object released(Object stored) {
    return (Long) stored / 2 * 2;
  }

  public static void releaseAll(Holder holder, Seat seat) {
    int cell = Cell.PAID.of(seat);
    for (var entry = holder.table(cell).first();
        entry != null;
        entry = holder.table(cell).after(entry.key())) {
      holder.put(cell, entry.key(), released(entry.value()));
    }
  }

  /** For {@code repeat: each}. It looks at the last scopes first, where what is held mostly is. */
  public static boolean isHeldInAnyScope(Holder holder, Seat seat, Tier tier) {
    Table paid = holder.table(Cell.PAID.of(seat));
    for (var entry = paid.last();
        seat.repeat() == Repeat.EACH && entry != null;
        entry = paid.before(entry.key())) {
      if ((Long) entry.value() % 2 == 1 && longPart(entry.key(), 1) == tier.number()) {
        return true;
      }
    }
    return false;
  }

  /** The scopes of a {@code repeat: each} achievement in which something is held. */
  static Set<List<String>> scopesHeld(Holder holder, Seat seat) {
    var scopes = new LinkedHashSet<List<String>>();
    holder
        .table(Cell.PAID.of(seat))
        .forEach(
            (key, stored) -> {
              if ((Long) stored % 2 == 1) {
                scopes.add(
                    ((List<?>) part(key, 0, Object.class))
                        .stream().map(String.class::cast).toList());
              }
            });
    return scopes;
  }

  private boolean isDue(long earned, boolean history) {
    return earned > paid() || (!history && (seat.repeat() == Repeat.ALWAYS || !isHeld()));
  }

  private long count(long earned) {
    holder.put(Cell.EARNED.of(seat), key, earned);
    return earned;
  }

  private long pay(long occurrence) {
    holder.put(Cell.PAID.of(seat), key, 2 * occurrence + 1);
    return occurrence;
  }

  private long keep(long earned) {
    if (earned > 0 && earned == paid()) {
      pay(earned);
    }
    return NOT_DUE;
  }

  private long paid() {
    return read(Cell.PAID) / 2;
  }

  private long read(Cell cell) {
    return holder.cells().get(cell.of(seat)) instanceof Table table
            && table.get(key) instanceof Long value
        ? value
        : 0;
  }
}
