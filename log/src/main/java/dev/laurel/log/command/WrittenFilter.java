package dev.laurel.log.command;

import static java.util.Objects.requireNonNullElse;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.expression.ExpressionException;
import dev.laurel.engine.yaml.Errors;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An {@link EventFilter} as an operator or a scenario writes it. Null is not given. */
public record WrittenFilter(
    @Nullable String where, List<String> types, @Nullable String from, @Nullable String until) {
  /**
   * Reads it by a catalog's declarations and clock.
   *
   * @throws LaurelException if it is wrong
   */
  public EventFilter check(Catalog catalog) {
    Set<String> declared = catalog.events().keySet();
    for (String type : types) {
      if (!declared.contains(type)) {
        throw LaurelException.invalid(
            "`%s` is not under the catalog's `events`.%s"
                .formatted(type, Errors.suggest(type, declared)));
      }
    }
    // As from a script whose variable was not set. It must not come to mean every event.
    if (where != null && where.isBlank()) {
      throw LaurelException.invalid("`where` is empty. Give a condition, or leave it out.");
    }
    var filter =
        new EventFilter(
            requireNonNullElse(where, ""),
            types.stream().distinct().toList(),
            from == null ? EventFilter.ALL.from() : time("from", from, catalog),
            until == null ? EventFilter.ALL.until() : time("until", until, catalog));
    if (filter.from() >= filter.until()) {
      throw LaurelException.invalid("`until` must be later than `from`.");
    }
    try {
      var unused = filter.compile(catalog);
    } catch (ExpressionException wrong) {
      throw LaurelException.invalid("`where` cannot be used: " + wrong.getMessage());
    }
    return filter;
  }

  private static long time(String name, String text, Catalog catalog) {
    try {
      return Times.parse(text, catalog.clock());
    } catch (BadEventException wrong) {
      throw LaurelException.invalid(
          "`%s` cannot be used: %s".formatted(name, wrong.problem().detail()));
    }
  }
}
