package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.shuffle.Cause;
import dev.laurel.engine.shuffle.Lineage;
import org.jspecify.annotations.Nullable;

/** Work on a record that may have a million players in it, done a slice at a time. */
sealed interface PendingWork {

  Object stored();

  /**
   * Pays each player of a group of contributors.
   *
   * @param earned in its stored form
   */
  record Share(
      String record,
      @Nullable String after,
      long group,
      Object earned,
      Slots.Taken taken,
      Lineage lineage)
      implements PendingWork {
    Share from(String player) {
      return new Share(record, player, group, earned, taken, lineage);
    }

    @Override
    public Object stored() {
      Integer place = taken.place();
      return tuple(
          0L,
          record,
          after,
          group,
          earned,
          place == null ? null : (Object) place.longValue(),
          taken.cost(),
          lineage.stored());
    }
  }

  /** Lets go of the groups of contributors with these numbers, once the shares before are paid. */
  record Disband(String record, int achievement, long first, long last) implements PendingWork {

    @Override
    public Object stored() {
      return tuple(1L, record, (long) achievement, first, last);
    }
  }

  /**
   * Closes a rank.
   *
   * @param after how far the pass has come
   */
  record Close(
      String record, @Nullable Object after, int achievement, long places, Pass pass, Cause cause)
      implements PendingWork {
    /** In this order. The names are part of the stored form. */
    enum Pass {
      /** Over the holders, for the best scores. */
      COUNT,
      /** Over those scores, for their places. */
      PLACE,
      /** Over the holders again. */
      PAY
    }

    Close from(Pass next, @Nullable Object cursor) {
      return new Close(record, cursor, achievement, places, next, cause);
    }

    @Override
    public Object stored() {
      return tuple(2L, record, after, (long) achievement, places, pass.name(), cause.stored());
    }
  }

  static PendingWork from(Object stored) {
    String record = part(stored, 1, String.class);
    return switch ((int) longPart(stored, 0)) {
      case 0 ->
          new Share(
              record,
              (String) part(stored, 2),
              longPart(stored, 3),
              part(stored, 4, Object.class),
              new Slots.Taken(
                  part(stored, 5) instanceof Long place ? (Integer) place.intValue() : null,
                  (Long) part(stored, 6)),
              Lineage.from(part(stored, 7, Object.class)));
      case 1 ->
          new Disband(record, (int) longPart(stored, 2), longPart(stored, 3), longPart(stored, 4));
      default ->
          new Close(
              record,
              part(stored, 2),
              (int) longPart(stored, 3),
              longPart(stored, 4),
              Close.Pass.valueOf(part(stored, 5, String.class)),
              Cause.from(part(stored, 6, Object.class)));
    };
  }
}
