package dev.laurel.history.file;

import static java.time.temporal.ChronoUnit.MICROS;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventDraft;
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
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Makes of an Avro record the event that the same data in JSON would be. */
final class AvroEvents {
  private final EventDraft draft;

  AvroEvents(EventDraft draft) {
    this.draft = draft;
  }

  Event read(GenericRecord record) {
    draft.clear();
    flatten("", record.getSchema(), record, 0);
    return draft.finish();
  }

  private void flatten(String name, Schema declared, @Nullable Object datum, int depth) {
    if (datum == null) {
      return;
    }
    if (depth > EventLimits.DEEPEST) {
      throw EventLimits.tooDeep();
    }
    Schema schema = branch(declared, datum);
    String prefix = depth == 0 || (depth == 1 && name.equals("attributes")) ? "" : name + ".";
    if (datum instanceof GenericRecord record) {
      for (Schema.Field field : schema.getFields()) {
        flatten(prefix + field.name(), field.schema(), record.get(field.pos()), depth + 1);
      }
    } else if (datum instanceof Map<?, ?> map) {
      map.forEach((key, value) -> flatten(prefix + key, schema.getValueType(), value, depth + 1));
    } else if (depth == 1) {
      draft.field(name, value(schema, datum));
    } else {
      draft.attribute(name, value(schema, datum));
    }
  }

  private static Schema branch(Schema schema, Object datum) {
    return schema.isUnion()
        ? schema.getTypes().get(GenericData.get().resolveUnion(schema, datum))
        : schema;
  }

  private static Object value(Schema schema, Object datum) {
    if (!(datum instanceof Collection<?> elements)) {
      return scalar(schema, datum);
    }
    var list = new ArrayList<Object>(elements.size());
    for (Object element : elements) {
      if (element != null) {
        list.add(scalar(branch(schema.getElementType(), element), element));
      }
    }
    return list;
  }

  private static Object scalar(Schema schema, Object datum) {
    LogicalType logical = schema.getLogicalType();
    return switch (schema.getType()) {
      case BOOLEAN, DOUBLE -> datum;
      // Widening 0.1f would give 0.10000000149.
      case FLOAT -> Double.valueOf(datum.toString());
      case INT, LONG ->
          whole(logical == null ? "" : logical.getName(), ((Number) datum).longValue());
      case BYTES -> bytes(logical, ((ByteBuffer) datum).duplicate());
      case FIXED -> bytes(logical, ByteBuffer.wrap(((GenericFixed) datum).bytes()));
      case STRING, ENUM -> datum.toString();
      default -> GenericData.get().toString(datum);
    };
  }

  /** Times become ISO 8601, so that their size need not tell their unit. */
  private static Object whole(String logical, long count) {
    Instant instant =
        switch (logical) {
          case "timestamp-millis", "local-timestamp-millis" -> Instant.ofEpochMilli(count);
          case "timestamp-micros", "local-timestamp-micros" -> Instant.EPOCH.plus(count, MICROS);
          case "timestamp-nanos", "local-timestamp-nanos" -> Instant.EPOCH.plusNanos(count);
          default -> null;
        };
    if (instant == null) {
      return logical.equals("date") ? LocalDate.ofEpochDay(count).toString() : (Object) count;
    }
    return logical.startsWith("local")
        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC).toString()
        : instant.toString();
  }

  private static Object bytes(@Nullable LogicalType logical, ByteBuffer buffer) {
    if (logical != null && logical.getName().equals("uuid")) {
      return new UUID(buffer.getLong(), buffer.getLong()).toString();
    }
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    if (!(logical instanceof LogicalTypes.Decimal decimal)
        || bytes.length == 0
        || bytes.length > 64) {
      return HexFormat.of().formatHex(bytes);
    }
    var number = new BigDecimal(new BigInteger(bytes), decimal.getScale());
    return number.precision() <= 15 ? (Object) number.doubleValue() : number.toString();
  }
}
