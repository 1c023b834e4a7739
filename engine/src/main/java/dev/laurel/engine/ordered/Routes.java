package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.fold.ScopeKeys;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which partition of the ordered stage folds what: everything that contests the same thing meets in
 * one, and the rest is spread as widely as its meaning allows. State is stored by it, so it may
 * never change.
 */
public final class Routes {
  private final int partitions;
  private final Set<String> acrossScopes = new HashSet<>();

  public Routes(Catalog catalog, int partitions) {
    this.partitions = partitions;
    for (Achievement achievement : catalog.achievements()) {
      // With these, an event in one scope reads or changes the others.
      if (achievement.ordered()
          && (achievement.earning().repeat() != Repeat.EACH
              || achievement.earning().grace() > 0
              || achievement.scoping().expires())) {
        acrossScopes.add(contested(achievement));
      }
    }
  }

  /** What the achievement competes in: its pool, else itself. */
  static String contested(Achievement achievement) {
    Contest.Pool pool = contest(achievement).pool();
    return pool == null ? achievement.id() : "pool " + pool.name();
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
        scope == null ? List.of() : ScopeKeys.names(achievement.scoping(), scope));
  }

  private int spread(Achievement achievement, String holder, List<String> scope) {
    String contested = contested(achievement);
    int hash = contested.hashCode();
    if (!acrossScopes.contains(contested)) {
      hash = 31 * hash + scope.hashCode();
    }
    if (!contest(achievement).contested()) {
      hash = 31 * hash + holder.hashCode();
    }
    return ((hash * 0x9E3779B9) >>> 8) % partitions;
  }
}
