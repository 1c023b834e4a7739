package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.catalog.Seat;
import dev.laurel.engine.fold.ScopeKeys;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which partition of the ordered stage folds what: everything that contests the same thing meets in
 * one, and the rest is spread as widely as its meaning allows. State is stored by it, so it may
 * never change.
 */
public final class Routes {
  private final int partitions;

  public Routes(int partitions) {
    this.partitions = partitions;
  }

  /** What the achievement competes in: its pool, else itself. */
  static String contested(Achievement achievement) {
    return contest(achievement).name(achievement);
  }

  static Contest contest(Achievement achievement) {
    return Objects.requireNonNull(achievement.contest());
  }

  /** The partition that knows a contest's scope. */
  public int partition(Achievement achievement, List<String> scope) {
    return spread(achievement, "", scope);
  }

  int partition(Achievement achievement, String holder, @Nullable Object scope) {
    return spread(
        achievement,
        holder,
        scope == null || !achievement.seat().route().byScope()
            ? List.of()
            : ScopeKeys.names(achievement.scoping(), scope));
  }

  private int spread(Achievement achievement, String holder, List<String> scope) {
    Seat.Route route = achievement.seat().route();
    int hash = route.contest().hashCode();
    if (route.byScope()) {
      hash = 31 * hash + scope.hashCode();
    }
    if (route.byHolder()) {
      hash = 31 * hash + holder.hashCode();
    }
    return ((hash * 0x9E3779B9) >>> 8) % partitions;
  }
}
