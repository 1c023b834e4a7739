package dev.laurel.rewards;

/** Pays unlocks, or acts on notices. */
@FunctionalInterface
public interface Handler<T> {
  /**
   * Returns once the result is safely stored, or throws to be called again later. After a crash it
   * can be given an unlock that it has paid, so it should store the id together with the reward.
   *
   * @throws UnavailableException if the destination is down or busy
   */
  void handle(T value) throws Exception;
}
