package dev.laurel.converter;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** The Connect schema for one of our Avro types, and how to turn a value of that into one of it. */
record ConnectType(Schema schema, UnaryOperator<Object> conversion) {
  /** Connect has no unions: a struct of this name has a field for each type, and one is set. */
  static final String UNION = "dev.laurel.schemas.Value";

  static ConnectType of(org.apache.avro.Schema avro) {
    return of(avro, false);
  }

  @Nullable Object convert(@Nullable Object value) {
    return value == null ? null : conversion.apply(value);
  }

  private static ConnectType of(org.apache.avro.Schema avro, boolean optional) {
    return switch (avro.getType()) {
      case BOOLEAN -> typeOf(SchemaBuilder.bool(), optional, value -> value);
      case INT -> typeOf(SchemaBuilder.int32(), optional, value -> value);
      case LONG ->
          avro.getLogicalType() == null
              ? typeOf(SchemaBuilder.int64(), optional, value -> value)
              : typeOf(Timestamp.builder(), optional, value -> Date.from((Instant) value));
      case DOUBLE -> real(optional);
      case STRING, ENUM -> typeOf(SchemaBuilder.string(), optional, Object::toString);
      case BYTES ->
          typeOf(SchemaBuilder.bytes(), optional, value -> Utils.toArray((ByteBuffer) value));
      case ARRAY -> array(of(avro.getElementType()), optional);
      case MAP -> map(of(avro.getValueType()), optional);
      case RECORD -> record(avro, optional);
      case UNION -> union(avro);
      case NULL, FLOAT, FIXED -> throw new IllegalArgumentException("No record has a " + avro);
    };
  }

  private static ConnectType typeOf(
      SchemaBuilder schema, boolean optional, UnaryOperator<Object> how) {
    return new ConnectType(optional ? schema.optional().build() : schema.build(), how);
  }

  private static ConnectType real(boolean optional) {
    return typeOf(SchemaBuilder.float64(), optional, value -> ((Number) value).doubleValue());
  }

  private static ConnectType array(ConnectType element, boolean optional) {
    return typeOf(
        SchemaBuilder.array(element.schema()),
        optional,
        value -> {
          var list = new ArrayList<@Nullable Object>();
          ((Collection<?>) value).forEach(each -> list.add(element.convert(each)));
          return list;
        });
  }

  private static ConnectType map(ConnectType element, boolean optional) {
    return typeOf(
        SchemaBuilder.map(Schema.STRING_SCHEMA, element.schema()),
        optional,
        value -> {
          var map = new LinkedHashMap<Object, @Nullable Object>();
          ((Map<?, ?>) value).forEach((key, each) -> map.put(key, element.convert(each)));
          return map;
        });
  }

  private static ConnectType record(org.apache.avro.Schema avro, boolean optional) {
    SchemaBuilder builder = SchemaBuilder.struct().name(avro.getFullName()).doc(avro.getDoc());
    List<ConnectType> fields = avro.getFields().stream().map(field -> of(field.schema())).toList();
    avro.getFields()
        .forEach(field -> builder.field(field.name(), fields.get(field.pos()).schema()));
    Schema schema = (optional ? builder.optional() : builder).build();
    return new ConnectType(
        schema,
        value -> {
          var struct = new Struct(schema);
          for (int i = 0; i < fields.size(); i++) {
            struct.put(
                schema.fields().get(i), fields.get(i).convert(((IndexedRecord) value).get(i)));
          }
          return struct;
        });
  }

  private static ConnectType union(org.apache.avro.Schema avro) {
    var types = avro.getTypes().stream().filter(type -> !type.isNullable()).toList();
    if (types.size() == 1) {
      return of(types.get(0), avro.isNullable());
    }
    if (types.stream().allMatch(type -> type.getName().matches("long|double"))) {
      return real(avro.isNullable());
    }
    // A sink that writes Avro or Parquet needs one name for each struct.
    boolean lists = types.stream().anyMatch(type -> type.getName().equals("array"));
    SchemaBuilder builder = SchemaBuilder.struct().name(lists ? UNION : UNION + "InList");
    var branches = new LinkedHashMap<String, ConnectType>();
    types.forEach(type -> branches.put(type.getName(), of(type, true)));
    branches.forEach((name, branch) -> builder.field(name, branch.schema()));
    Schema schema = (avro.isNullable() ? builder.optional() : builder).build();
    List<ConnectType> inOrder = List.copyOf(branches.values());
    var withoutNull = org.apache.avro.Schema.createUnion(types);
    return new ConnectType(
        schema,
        value -> {
          int branch = GenericData.get().resolveUnion(withoutNull, value);
          return new Struct(schema)
              .put(schema.fields().get(branch), inOrder.get(branch).convert(value));
        });
  }
}
