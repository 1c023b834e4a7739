package dev.laurel.engine.view;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Tier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The revoke that keeps a holder from a tier until it is granted.
 *
 * @param tier the one that the revoke named
 * @param time when it was ordered, in epoch milliseconds
 */
public record Bar(int tier, long time, String by, String reason) {
  /** Finds one holder's bars in the commands, since the state does not say who set them. */
  public interface Finder {
    @Nullable Bar find(Achievement achievement, List<String> scope, Tier tier);
  }
}
