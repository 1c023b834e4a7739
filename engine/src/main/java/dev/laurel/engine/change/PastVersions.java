package dev.laurel.engine.change;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is remembered of all the deployed versions of one achievement. */
final class PastVersions {
  private final TierNumbers tiers = new TierNumbers();
  private final Set<Renames.Likeness> likenesses = new HashSet<>();
  private IdParts parts;

  PastVersions(IdParts first) {
    parts = first;
  }

  void add(Catalog catalog, Achievement version) {
    parts = IdParts.of(catalog, version).after(parts);
    tiers.add(version);
    likenesses.addAll(Renames.likenesses(catalog, version));
  }

  Set<Renames.Likeness> likenesses() {
    return likenesses;
  }

  List<Refusal> refusals(Catalog catalog, Achievement next) {
    var refusals = new ArrayList<>(parts.refusals(next.id(), IdParts.of(catalog, next)));
    tiers.refusal(next).ifPresent(refusals::add);
    return refusals;
  }
}
