package dev.laurel.log.command;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unlock that a grant or a revoke is about.
 *
 * @param player null for the owner itself
 * @param tier may be null if the achievement has only one
 * @param scope as unlocks give it: each {@code per}, then the period
 * @param owner for an achievement that has one. A player's share needs none
 * @param time what a grant is dated, as people write it; null for now
 */
public record Target(
    @Nullable String player,
    String achievement,
    @Nullable Integer tier,
    List<String> scope,
    @Nullable String owner,
    @Nullable String time) {
  public Target(
      @Nullable String player,
      String achievement,
      @Nullable Integer tier,
      List<String> scope,
      @Nullable String owner) {
    this(player, achievement, tier, scope, owner, null);
  }

  public Target with(@Nullable Integer otherTier, @Nullable String otherTime) {
    return new Target(player, achievement, otherTier, scope, owner, otherTime);
  }

  /** As it was given. Its digest is stored, so what has no time keeps its form. */
  public List<?> asked() {
    return time == null
        ? Arrays.asList(player, achievement, tier, scope, owner)
        : Arrays.asList(player, achievement, tier, scope, owner, time);
  }
}
