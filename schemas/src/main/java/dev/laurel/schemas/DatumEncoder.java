package dev.laurel.schemas;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one schema. Avro's own writer looks up a conversion and a union branch by
 * name for every value, and its generated coders do not cover our unions; this does so once.
 */
final class DatumEncoder {
  private final Schema schema;
  private final Schema.Type type;
  private final boolean timestamp;
  private final DatumEncoder[] parts;

  private DatumEncoder(Schema schema, List<Schema> parts) {
    this.schema = schema;
    this.type = schema.getType();
    this.timestamp = schema.getLogicalType() != null;
    this.parts = parts.stream().map(DatumEncoder::of).toArray(DatumEncoder[]::new);
  }

  static DatumEncoder of(Schema schema) {
    return new DatumEncoder(
        schema,
        switch (schema.getType()) {
          case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
          case UNION -> schema.getTypes();
          case ARRAY -> List.of(schema.getElementType());
          case MAP -> List.of(schema.getValueType());
          default -> List.of();
        });
  }

  void write(@Nullable Object value, BinaryOutput out) {
    if (type == Schema.Type.UNION) {
      for (int branch = 0; branch < parts.length; branch++) {
        if (parts[branch].accepts(value)) {
          out.writeLong(branch);
          parts[branch].writeAccepted(value, out);
          return;
        }
      }
    } else if (accepts(value)) {
      writeAccepted(value, out);
      return;
    }
    throw new SerializationException(
        "Found %s where the schema has %s."
            .formatted(value == null ? "null" : "a " + value.getClass().getName(), schema));
  }

  private boolean accepts(@Nullable Object value) {
    return switch (type) {
      case NULL -> value == null;
      case BOOLEAN -> value instanceof Boolean;
      case INT -> value instanceof Integer;
      case LONG -> timestamp ? value instanceof Instant : value instanceof Long;
      case DOUBLE -> value instanceof Double;
      case STRING -> value instanceof String;
      case BYTES -> value instanceof ByteBuffer;
      case ENUM -> value instanceof Enum<?>;
      case ARRAY -> value instanceof Collection<?>;
      case MAP -> value instanceof Map<?, ?>;
      case RECORD -> value instanceof IndexedRecord;
      case FLOAT, FIXED, UNION -> false;
    };
  }

  private void writeAccepted(@Nullable Object value, BinaryOutput out) {
    if (value == null) {
      return;
    }
    switch (type) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case INT -> out.writeLong((Integer) value);
      case LONG -> out.writeLong(timestamp ? ((Instant) value).toEpochMilli() : (Long) value);
      case DOUBLE -> out.writeDouble((Double) value);
      case STRING -> out.writeString((String) value);
      case BYTES -> out.writeBytes((ByteBuffer) value);
      case ENUM -> out.writeLong(schema.getEnumOrdinal(value.toString()));
      case ARRAY -> writeArray((Collection<?>) value, out);
      case MAP -> writeMap((Map<?, ?>) value, out);
      default -> writeRecord((IndexedRecord) value, out);
    }
  }

  private void writeRecord(IndexedRecord record, BinaryOutput out) {
    for (int field = 0; field < parts.length; field++) {
      parts[field].write(record.get(field), out);
    }
  }

  private void writeArray(Collection<?> elements, BinaryOutput out) {
    if (!elements.isEmpty()) {
      out.writeLong(elements.size());
      for (Object element : elements) {
        parts[0].write(element, out);
      }
    }
    out.writeLong(0);
  }

  private void writeMap(Map<?, ?> map, BinaryOutput out) {
    if (!map.isEmpty()) {
      out.writeLong(map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeString(entry.getKey().toString());
        parts[0].write(entry.getValue(), out);
      }
    }
    out.writeLong(0);
  }
}
