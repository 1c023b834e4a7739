package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import org.jspecify.annotations.Nullable;

/** Work on a record that may have a million players in it, done a slice at a time. */
sealed interface Job {

  Object stored();

  /**
   * Pays each player of a group of contributors.
   *
   * @param earned in its stored form
   */
  record Share(
      String ledger,
      @Nullable String after,
      long group,
      Object earned,
      Slots.Taken taken,
      Lineage lineage)
      implements Job {
    Share from(String player) {
      return new Share(ledger, player, group, earned, taken, lineage);
    }

    @Override
    public Object stored() {
      Integer place = taken.place();
      return tuple(
          0L,
          ledger,
          after,
          group,
          earned,
          place == null ? null : (Object) place.longValue(),
          taken.cost(),
          lineage.stored());
    }
  }

  /** Lets go of a group of contributors, once the shares before it are paid. */
  record Disband(String ledger, long group) implements Job {

    @Override
    public Object stored() {
      return tuple(1L, ledger, null, group);
    }
  }

  /** Closes a rank in two passes over its holders: one counts the best scores, one pays. */
  record Close(
      String ledger,
      @Nullable String after,
      int achievement,
      long places,
      boolean paying,
      Cause cause)
      implements Job {
    Close from(@Nullable String holder, boolean nowPaying) {
      return new Close(ledger, holder, achievement, places, nowPaying, cause);
    }

    @Override
    public Object stored() {
      return tuple(2L, ledger, after, (long) achievement, places, paying, cause.stored());
    }
  }

  static Job from(Object stored) {
    String ledger = part(stored, 1, String.class);
    String after = (String) part(stored, 2);
    return switch ((int) longPart(stored, 0)) {
      case 0 ->
          new Share(
              ledger,
              after,
              longPart(stored, 3),
              part(stored, 4, Object.class),
              new Slots.Taken(
                  part(stored, 5) instanceof Long place ? (Integer) place.intValue() : null,
                  (Long) part(stored, 6)),
              Lineage.from(part(stored, 7, Object.class)));
      case 1 -> new Disband(ledger, longPart(stored, 3));
      default ->
          new Close(
              ledger,
              after,
              (int) longPart(stored, 3),
              longPart(stored, 4),
              part(stored, 5, Boolean.class),
              Cause.from(part(stored, 6, Object.class)));
    };
  }
}
