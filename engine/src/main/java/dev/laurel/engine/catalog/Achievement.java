package dev.laurel.engine.catalog;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Reads;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled achievement. Sets of its triggers are masks of their {@link Trigger#bit}s.
 *
 * @param number what its state is stored under
 * @param inline whether its one stat is its progress
 * @param progress null if it is inline, or if progress is the number of stats at their targets
 * @param timed whether any stat changes with time alone
 * @param contest null unless it is ordered
 * @param reads the attributes that its expressions read
 */
public record Achievement(
    int number,
    String id,
    Display display,
    List<Tier> tiers,
    List<Trigger> triggers,
    List<Stat> stats,
    boolean inline,
    @Nullable Expression progress,
    boolean timed,
    Scoping scoping,
    Season season,
    Earning earning,
    List<String> requires,
    Map<String, Expression> capture,
    @Nullable Contest contest,
    Reads reads) {

  /** Each takes one of its cells. */
  public static final int MOST_STATS = 48;

  /** Lists of one class, so that the calls made on them for every event are inlined. */
  public Achievement {
    tiers = tiers.stream().toList();
    triggers = triggers.stream().toList();
    stats = stats.stream().toList();
    requires = requires.stream().toList();
  }

  public boolean ordered() {
    return contest != null;
  }

  public boolean ranked() {
    return contest != null && contest.rank() != null;
  }

  public boolean listensTo(String type) {
    return triggers.stream().anyMatch(trigger -> trigger.events().contains(type));
  }

  public @Nullable Tier tier(int tierNumber) {
    return tiers.stream().filter(tier -> tier.number() == tierNumber).findAny().orElse(null);
  }

  @Override
  public String toString() {
    return id;
  }
}
