package dev.laurel.schemas.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Writes maps, collections and single values as JSON. */
public final class JsonValues {
  private JsonValues() {}

  /**
   * Writes an enum constant in lower case, bytes in Base64, and any unknown value as its text.
   *
   * @param convert may replace a value that JSON has no type for, or return it as it is
   */
  public static void write(
      @Nullable Object value, JsonGenerator json, Function<Object, @Nullable Object> convert)
      throws IOException {
    if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Long || value instanceof Integer) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Double real) {
      json.writeNumber(real);
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value == null) {
      json.writeNull();
    } else if (value instanceof Collection<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        write(element, json, convert);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), json, convert);
      }
      json.writeEndObject();
    } else {
      Object converted = convert.apply(value);
      if (!value.equals(converted)) {
        write(converted, json, convert);
      } else if (value instanceof BigDecimal exact) {
        json.writeNumber(exact);
      } else if (value instanceof ByteBuffer bytes) {
        json.writeBinary(Utils.toArray(bytes));
      } else if (value instanceof Enum<?> symbol) {
        json.writeString(symbol.name().toLowerCase(Locale.ROOT));
      } else {
        json.writeString(value.toString());
      }
    }
  }
}
