package dev.laurel.engine.grammar;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.ValueType;
import dev.laurel.engine.expression.Variable;
import dev.laurel.engine.expression.VisibleNames;
import dev.laurel.engine.state.Values;
import dev.laurel.engine.yaml.Node;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code of} beside a {@code distinct}. */
final class OfList {
  private OfList() {}

  static @Nullable Set<Object> read(Part stat, Expression term, Vocabulary names) {
    ValueType type = term.type().element();
    List<?> written = values(stat, names.definitions(), type.equals(ValueType.STRING));
    if (written == null) {
      return null;
    }
    var values = new LinkedHashSet<Object>();
    for (Object value : written) {
      if (!ValueType.ofValue(value).isScalar() || !ValueType.ofValue(value).comparesWith(type)) {
        stat.refuse("of", "`%s` is of type %s, so it is never `%s`.".formatted(term, type, value));
      } else if (!values.add(Values.key(value))) {
        stat.refuse("of", "`of` lists `%s` twice. Remove one.".formatted(value));
      }
    }
    return values;
  }

  /** The achievements that the stat's {@code of} names, if it counts the unlocks of those. */
  static List<String> achievements(Part stat, Definitions definitions) {
    List<?> listed =
        "achievement".equals(stat.node().text("distinct"))
                && stat.node().items("event").stream()
                    .map(Node::text)
                    .toList()
                    .equals(List.of(EventTypes.UNLOCK))
            ? values(stat, definitions, true)
            : null;
    return listed == null ? List.of() : listed.stream().map(Object::toString).toList();
  }

  private static @Nullable List<?> values(Part stat, Definitions definitions, boolean asText) {
    if (stat.node().get("of") instanceof Node.Items list) {
      return list.items().stream().map(item -> asText ? item.text() : item.plain()).toList();
    }
    VisibleNames.Binding named = stat.reference("of", definitions.constants(), "constants");
    if (named == null) {
      return null;
    }
    if (((Variable.Constant) named.variable()).value() instanceof List<?> list && !list.isEmpty()) {
      return list;
    }
    stat.refuse("of", "`of` must name a list with something in it.");
    return null;
  }
}
