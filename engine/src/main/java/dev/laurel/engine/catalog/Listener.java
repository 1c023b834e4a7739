package dev.laurel.engine.catalog;

import dev.laurel.engine.measure.Running;
import org.jspecify.annotations.Nullable;

/**
 * A trigger and its achievement, with what every event asks of them at hand.
 *
 * @param number the achievement's
 * @param onlyGates whether the index answers every clause that is the same for all holders
 * @param counter if the achievement is nothing but one running measure of whole numbers, that
 *     measure
 */
public record Listener(
    Achievement achievement,
    Trigger trigger,
    int number,
    boolean relocks,
    boolean onlyGates,
    @Nullable Running counter,
    Milestones milestones) {

  Listener(Achievement achievement, Trigger trigger) {
    this(
        achievement,
        trigger,
        achievement.number(),
        achievement.earning().relock() != 0,
        trigger.where().isOnlyGates(),
        counter(achievement),
        new Milestones(achievement.tiers()));
  }

  private static @Nullable Running counter(Achievement achievement) {
    boolean plain =
        achievement.inline()
            && achievement.triggers().size() == 1
            && !achievement.triggers().get(0).where().readsHolder()
            && !achievement.ordered()
            && !achievement.scoping().scoped()
            && achievement.season().equals(Season.ALWAYS)
            && achievement.requires().isEmpty()
            && achievement.earning().cooldown() < 0;
    return plain
            && achievement.stats().get(0).measure() instanceof Running measure
            && !measure.fractional()
        ? measure
        : null;
  }
}
