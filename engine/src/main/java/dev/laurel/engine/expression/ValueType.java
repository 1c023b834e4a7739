package dev.laurel.engine.expression;

import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.laurel.engine.event.AttributeType;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The type of a name or of an expression. */
public record ValueType(CelType cel) {
  public static final ValueType BOOL = new ValueType(SimpleType.BOOL);
  public static final ValueType INT = new ValueType(SimpleType.INT);
  public static final ValueType DOUBLE = new ValueType(SimpleType.DOUBLE);
  public static final ValueType STRING = new ValueType(SimpleType.STRING);
  public static final ValueType TIMESTAMP = new ValueType(SimpleType.TIMESTAMP);
  public static final ValueType ANY = new ValueType(SimpleType.DYN);

  public static ValueType of(AttributeType declared) {
    ValueType scalar =
        switch (declared.scalar()) {
          case STRING -> STRING;
          case INT -> INT;
          case DOUBLE -> DOUBLE;
          case BOOL -> BOOL;
        };
    return declared.list() ? new ValueType(ListType.create(scalar.cel)) : scalar;
  }

  /** The type of a constant. */
  public static ValueType ofValue(Object value) {
    if (value instanceof List<?> elements) {
      return new ValueType(ListType.create(common(elements)));
    }
    if (value instanceof Map<?, ?> map) {
      return new ValueType(MapType.create(common(map.keySet()), common(map.values())));
    }
    if (value instanceof Number) {
      return value instanceof Long ? INT : DOUBLE;
    }
    return value instanceof Boolean ? BOOL : STRING;
  }

  private static CelType common(Collection<?> values) {
    List<ValueType> types = values.stream().map(ValueType::ofValue).distinct().toList();
    return types.size() == 1 ? types.get(0).cel : SimpleType.DYN;
  }

  /** The type of what {@code stat.at(key)} is called on. */
  public static ValueType keyed(ValueType key, ValueType measure) {
    return new ValueType(OpaqueType.create("stat", key.cel, measure.cel));
  }

  public boolean isNumber() {
    return equals(INT) || equals(DOUBLE) || equals(ANY);
  }

  public boolean isScalar() {
    return isNumber() || equals(STRING) || equals(BOOL);
  }

  /** Whether a value of this type can ever equal one of the other. */
  public boolean comparesWith(ValueType other) {
    return equals(other) || equals(ANY) || other.equals(ANY) || (isNumber() && other.isNumber());
  }

  public boolean isList() {
    return cel.kind() == CelKind.LIST;
  }

  /** The type of a list's elements; of anything else, its own. */
  public ValueType element() {
    return cel instanceof ListType list && list.hasElemType()
        ? new ValueType(list.elemType())
        : this;
  }

  @Override
  public String toString() {
    return equals(TIMESTAMP) ? "timestamp" : CelTypes.format(cel);
  }
}
