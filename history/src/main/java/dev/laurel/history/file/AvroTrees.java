package dev.laurel.history.file;

import static java.time.temporal.ChronoUnit.MICROS;

import dev.laurel.engine.event.EventLimits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** An Avro record as one of {@link Trees}, its values read by their logical types. */
final class AvroTrees {
  private AvroTrees() {}

  static Map<String, @Nullable Object> of(GenericRecord record) {
    return record(record, 1);
  }

  private static Map<String, @Nullable Object> record(GenericRecord record, int depth) {
    var tree = new LinkedHashMap<String, @Nullable Object>();
    for (Schema.Field field : record.getSchema().getFields()) {
      tree.put(field.name(), value(field.schema(), record.get(field.pos()), depth));
    }
    return tree;
  }

  private static @Nullable Object value(Schema declared, @Nullable Object datum, int depth) {
    if (datum == null) {
      return null;
    }
    if (depth > EventLimits.DEEPEST) {
      throw EventLimits.tooDeep();
    }
    Schema schema =
        declared.isUnion()
            ? declared.getTypes().get(GenericData.get().resolveUnion(declared, datum))
            : declared;
    LogicalType logical = schema.getLogicalType();
    return switch (schema.getType()) {
      case RECORD -> record((GenericRecord) datum, depth + 1);
      case MAP -> map(schema.getValueType(), (Map<?, ?>) datum, depth + 1);
      case ARRAY -> list(schema.getElementType(), (Collection<?>) datum, depth + 1);
      case INT, LONG ->
          whole(logical == null ? "" : logical.getName(), ((Number) datum).longValue());
      case BYTES -> bytes(logical, ((ByteBuffer) datum).duplicate());
      case FIXED -> bytes(logical, ByteBuffer.wrap(((GenericFixed) datum).bytes()));
      case STRING, ENUM -> datum.toString();
      default -> datum;
    };
  }

  private static Map<String, @Nullable Object> map(Schema values, Map<?, ?> map, int depth) {
    var tree = new LinkedHashMap<String, @Nullable Object>();
    map.forEach((key, value) -> tree.put(key.toString(), value(values, value, depth)));
    return tree;
  }

  private static List<@Nullable Object> list(Schema items, Collection<?> elements, int depth) {
    var list = new ArrayList<@Nullable Object>(elements.size());
    elements.forEach(element -> list.add(value(items, element, depth)));
    return list;
  }

  private static Object whole(String logical, long count) {
    Instant instant =
        switch (logical) {
          case "timestamp-millis", "local-timestamp-millis" -> Instant.ofEpochMilli(count);
          case "timestamp-micros", "local-timestamp-micros" -> Instant.EPOCH.plus(count, MICROS);
          case "timestamp-nanos", "local-timestamp-nanos" -> Instant.EPOCH.plusNanos(count);
          default -> null;
        };
    if (instant == null) {
      return logical.equals("date") ? LocalDate.ofEpochDay(count) : (Object) count;
    }
    return logical.startsWith("local") ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
  }

  private static Object bytes(@Nullable LogicalType logical, ByteBuffer buffer) {
    if (logical != null && logical.getName().equals("uuid")) {
      return new UUID(buffer.getLong(), buffer.getLong());
    }
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return logical instanceof LogicalTypes.Decimal decimal && bytes.length > 0 && bytes.length <= 64
        ? new BigDecimal(new BigInteger(bytes), decimal.getScale())
        : HexFormat.of().formatHex(bytes);
  }
}
