package dev.laurel.topology.query;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.yaml.Errors;
import java.util.List;

/** A catalog as one asker may know it. Unless revealing, a hidden achievement does not exist. */
public record VisibleCatalog(Catalog catalog, boolean reveal) {
  public List<Achievement> achievements() {
    return catalog.achievements().stream().filter(this::shows).toList();
  }

  public boolean has(String id) {
    Achievement found = catalog.achievement(id);
    return found != null && shows(found);
  }

  /** Throws {@link LaurelException} if there is none. */
  public Achievement find(String id) {
    Achievement found = catalog.achievement(id);
    if (found != null && shows(found)) {
      return found;
    }
    String hint =
        Errors.nearest(id, achievements().stream().map(Achievement::id).toList())
            .map(" Did you mean `%s`?"::formatted)
            .orElse("");
    throw new LaurelException(
        LaurelException.Kind.NOT_FOUND,
        "%s has no achievement %s.%s".formatted(catalog.game(), BadEventException.quote(id), hint));
  }

  private boolean shows(Achievement achievement) {
    return reveal || !achievement.display().hidden();
  }
}
