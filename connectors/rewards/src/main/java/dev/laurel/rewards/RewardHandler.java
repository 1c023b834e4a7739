package dev.laurel.rewards;

import dev.laurel.schemas.Unlock;

/** Pays unlocks. */
@FunctionalInterface
public interface RewardHandler {
  /**
   * Returns once the reward is safely stored, or throws to be called again later. After a crash it
   * can be given an unlock that it has paid, so it should store the id together with the reward.
   */
  void handle(Unlock unlock) throws Exception;
}
