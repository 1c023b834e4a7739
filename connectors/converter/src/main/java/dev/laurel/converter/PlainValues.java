package dev.laurel.converter;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.RecordSerde;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Records as maps of text, numbers, booleans, lists and further maps. */
final class PlainValues {
  private static final int DIGITS_OF_A_DOUBLE = 15;
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();

  private PlainValues() {}

  static boolean isJson(byte[] value) {
    return !Encoding.isSingleObject(value) && !Encoding.isRegistered(value);
  }

  /** The record's fields, as they are in {@code --output json}. */
  static Map<?, ?> of(SpecificRecordBase record) {
    Map<?, ?> fields = ofJson(RecordSerde.toJson(record));
    fields.remove("version");
    return fields;
  }

  static Map<?, ?> ofJson(byte[] json) {
    try {
      if (plain(JSON.readValue(json, Object.class)) instanceof Map<?, ?> object) {
        return object;
      }
    } catch (IOException malformed) {
      throw new DataException("The record is neither Laurel's Avro nor valid JSON.", malformed);
    }
    throw new DataException("The record is JSON, but no object.");
  }

  /** A source's struct, map or line of JSON. */
  static Map<?, ?> ofConnect(Object value) {
    if (value instanceof String json) {
      return ofJson(json.getBytes(StandardCharsets.UTF_8));
    }
    if (plain(value) instanceof Map<?, ?> fields) {
      return fields;
    }
    throw new DataException(
        "An event is made of a struct, a map or JSON text, not a " + value.getClass().getName());
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Struct struct) {
      var fields = new LinkedHashMap<String, @Nullable Object>();
      struct.schema().fields().forEach(field -> fields.put(field.name(), plain(struct.get(field))));
      return String.valueOf(struct.schema().name()).startsWith(ConnectType.UNION)
          ? fields.values().stream().filter(Objects::nonNull).findAny().orElse(null)
          : fields;
    }
    if (value instanceof Map<?, ?> map) {
      var fields = new LinkedHashMap<String, @Nullable Object>();
      map.forEach((key, each) -> fields.put(String.valueOf(key), plain(each)));
      return fields;
    }
    if (value instanceof List<?> elements) {
      var list = new ArrayList<@Nullable Object>();
      elements.forEach(each -> list.add(plain(each)));
      return list;
    }
    return scalar(value);
  }

  /** A number with more digits than a long or a double holds becomes text, to lose none. */
  private static @Nullable Object scalar(@Nullable Object value) {
    if (value instanceof Integer whole) {
      return whole.longValue();
    }
    if (value instanceof Date date) {
      return date.toInstant().toString();
    }
    if (value instanceof BigDecimal number && number.precision() <= DIGITS_OF_A_DOUBLE) {
      return number.doubleValue();
    }
    if (value instanceof BigDecimal || value instanceof BigInteger) {
      return value.toString();
    }
    Object bytes = value instanceof ByteBuffer buffer ? Utils.toArray(buffer) : value;
    return bytes instanceof byte[] array ? HexFormat.of().formatHex(array) : value;
  }
}
