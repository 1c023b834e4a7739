package dev.laurel.engine.achievement;

import dev.laurel.engine.stored.Stored;

/**
 * Where an achievement's state lies. Each deploy is a <i>catalog version</i>, numbered from 0.
 *
 * @param number what its progress is stored under, new with each refold; 0 while it is removed
 * @param paymentsNumber what its payments are stored under, for life; 0 for a shadow, which pays
 *     nothing
 * @param since the catalog version that last refolded it
 * @param route how the ordered stage divides it among its partitions
 * @param unpaidUntil its history pays nothing for periods that had ended by then; 0 if it pays all
 */
public record StateBinding(
    @Stored("number") int number,
    @Stored("ledger") int paymentsNumber,
    @Stored("since") int since,
    @Stored("repeat") Repeat repeat,
    @Stored("route") Route route,
    @Stored(value = "unpaidUntil", optional = true) long unpaidUntil) {
  public StateBinding(int number, int paymentsNumber, int since, Repeat repeat, Route route) {
    this(number, paymentsNumber, since, repeat, route, 0);
  }

  /**
   * State is stored by it, so once an achievement has been ordered it keeps its route.
   *
   * @param contest what it competes in; empty if it has never been ordered
   * @param ranked whether its payments lie with each scope's rank, and not with their holders
   */
  public record Route(
      @Stored("contest") String contest,
      @Stored("byScope") boolean byScope,
      @Stored("byHolder") boolean byHolder,
      @Stored("ranked") boolean ranked) {
    public static final Route NONE = new Route("", false, false, false);

    /**
     * Whether what the other route sends to one partition also goes to one partition under this.
     */
    public boolean serves(Route needed) {
      return ranked == needed.ranked
          && (needed.byScope || !byScope)
          && (needed.byHolder || !byHolder);
    }
  }

  public boolean removed() {
    return number == 0;
  }

  public boolean shadow() {
    return paymentsNumber == 0;
  }

  /** Whether it may have paid under other rules than those that its progress was folded by. */
  public boolean refolded() {
    return since > 0;
  }

  public StateBinding at(int nextNumber, int catalogVersion) {
    return new StateBinding(nextNumber, paymentsNumber, catalogVersion, repeat, route, unpaidUntil);
  }

  public StateBinding withUnpaidUntil(long time) {
    return new StateBinding(number, paymentsNumber, since, repeat, route, time);
  }
}
