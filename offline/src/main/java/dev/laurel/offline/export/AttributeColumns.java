package dev.laurel.offline.export;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.AttributeType.Scalar;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Layout;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Chooses the declared attributes that get a column of their own, and its type. */
final class AttributeColumns {
  // Every row pays for every column, if only with a null.
  private static final int MOST = 500;
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_.\\- ]*[\\p{L}\\p{N}_]");
  private static final Set<Scalar> NUMBERS = Set.of(Scalar.INT, Scalar.DOUBLE);

  private AttributeColumns() {}

  /** By the name under which they are sent, in its order. */
  static Map<String, AttributeType> of(Map<String, List<Declaration>> declared) {
    var types = new TreeMap<String, AttributeType>();
    declared.values().stream()
        .flatMap(List::stream)
        .filter(attribute -> PLAIN_NAME.matcher(attribute.from()).matches())
        .forEach(one -> types.merge(one.from(), one.type(), AttributeColumns::holdingBoth));
    // SQL and a table's header cannot tell `item` from `Item`.
    var taken = new HashSet<String>();
    types.keySet().removeIf(name -> taken.size() == MOST || !taken.add(Layout.loosely(name)));
    return types;
  }

  private static AttributeType holdingBoth(AttributeType one, AttributeType other) {
    Scalar scalar = one.scalar();
    if (scalar != other.scalar()) {
      scalar = NUMBERS.containsAll(List.of(scalar, other.scalar())) ? Scalar.DOUBLE : Scalar.STRING;
    }
    return new AttributeType(scalar, one.list() || other.list());
  }
}
