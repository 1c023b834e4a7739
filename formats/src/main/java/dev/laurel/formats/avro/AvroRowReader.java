package dev.laurel.formats.avro;

import static dev.laurel.engine.event.Utf8.decode;
import static java.time.temporal.ChronoUnit.MICROS;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.formats.row.NestedRow;
import dev.laurel.formats.row.RowCheck;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SystemLimitException;
import org.apache.avro.io.Decoder;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Avro records of one schema into maps and lists, following logical types. Avro's own
 * reader is not used: its limits depend on the stack and heap, so two instances could disagree
 * about a record, and it loads any class that a schema names. For one thread.
 */
final class AvroRowReader {
  /** A record that is too deep is still skipped over up to this depth, to reach the next one. */
  private static final int DEEPEST_READ = 10 * EventLimits.DEEPEST;

  private final Schema top;
  private final boolean moreFollow;
  private final RowCheck check = new RowCheck();

  private Utf8 scratch = new Utf8();

  /**
   * With {@code moreFollow}, a rejected record is read to its end, so that the next can be read.
   */
  AvroRowReader(Schema top, boolean moreFollow) {
    this.top = top;
    this.moreFollow = moreFollow;
  }

  /**
   * Reads the next record. Damage causes an IOException or an unchecked exception.
   *
   * @throws BadEventException if it is rejected and was not read to its end
   */
  NestedRow read(Decoder in) throws IOException {
    check.clear();

    return check.finish(record(top, in, 1));
  }

  private @Nullable Object value(Schema declared, Decoder in, int depth) throws IOException {
    Schema schema = declared.isUnion() ? declared.getTypes().get(in.readIndex()) : declared;
    Schema.Type type = schema.getType();
    check.add(0);
    throwUnlessSkippable();
    if (depth > EventLimits.DEEPEST && type != Schema.Type.NULL) {
      check.reject(EventLimits::tooDeep);
      if (depth > DEEPEST_READ) {
        throw EventLimits.tooDeep();
      }
    }
    LogicalType logical = schema.getLogicalType();
    return switch (type) {
      case NULL, UNION -> null; // Avro allows no union in a union.
      case RECORD -> record(schema, in, depth + 1);
      case MAP -> map(schema.getValueType(), in, depth + 1);
      case ARRAY -> list(schema.getElementType(), in, depth + 1);
      case BOOLEAN -> in.readBoolean();
      case INT -> whole(logical, in.readInt());
      case LONG -> whole(logical, in.readLong());
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case STRING -> string(in);
      case ENUM -> counted(schema.getEnumSymbols().get(in.readEnum()));
      case BYTES -> bytes(logical, in.readLong(), in);
      case FIXED -> bytes(logical, schema.getFixedSize(), in);
    };
  }

  private Map<String, @Nullable Object> record(Schema schema, Decoder in, int depth)
      throws IOException {
    var tree = new LinkedHashMap<String, @Nullable Object>();
    for (Schema.Field field : schema.getFields()) {
      put(tree, counted(field.name()), value(field.schema(), in, depth));
    }
    return tree;
  }

  private Map<String, @Nullable Object> map(Schema values, Decoder in, int depth)
      throws IOException {
    var tree = new LinkedHashMap<String, @Nullable Object>();
    for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
      put(tree, string(in), value(values, in, depth));
    }
    return tree;
  }

  private void put(Map<String, @Nullable Object> tree, String name, @Nullable Object value) {
    if (check.problem() == null) {
      tree.put(name, value);
    }
  }

  private List<@Nullable Object> list(Schema items, Decoder in, int depth) throws IOException {
    var list = new ArrayList<@Nullable Object>();
    for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
      Object element = value(items, in, depth);
      if (check.problem() == null) {
        list.add(element);
      }
    }
    return list;
  }

  private String string(Decoder in) throws IOException {
    scratch = in.readString(scratch);
    try {
      return counted(decode(scratch.getBytes(), 0, scratch.getByteLength()));
    } catch (BadEventException notText) {
      check.reject(() -> notText);
      return "";
    }
  }

  /** A rejected record is read to its end only if another follows, and that end is in reach. */
  private void throwUnlessSkippable() {
    BadEventException problem = check.problem();
    if (problem != null && (!moreFollow || check.isEndless())) {
      throw problem;
    }
  }

  private String counted(String text) {
    check.addText(text.length());
    return text;
  }

  private static Object whole(@Nullable LogicalType type, long count) {
    if (type == null) {
      return count;
    }
    String logical = type.getName();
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

  private @Nullable Object bytes(@Nullable LogicalType logical, long length, Decoder in)
      throws IOException {
    int count = SystemLimitException.checkMaxBytesLength(length);
    if (!check.addText(count)) {
      throwUnlessSkippable();
      in.skipFixed(count);
      return null;
    }
    byte[] bytes = new byte[count];
    in.readFixed(bytes);
    if (logical != null && logical.getName().equals("uuid")) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      return new UUID(buffer.getLong(), buffer.getLong());
    }
    return logical instanceof LogicalTypes.Decimal decimal && bytes.length > 0 && bytes.length <= 64
        ? new BigDecimal(new BigInteger(bytes), decimal.getScale())
        : HexFormat.of().formatHex(bytes);
  }
}
