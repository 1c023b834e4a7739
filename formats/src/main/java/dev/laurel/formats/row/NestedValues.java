package dev.laurel.formats.row;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.laurel.engine.Enums;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.engine.event.PlainInstant;
import dev.laurel.schemas.wire.JsonValues;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts between JSON and the nested maps and lists that Avro and Parquet rows are read as. */
public final class NestedValues {
  public static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          // Written as text, NaN would be read back as a value of a string attribute.
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(EventLimits.DEEPEST).build())
          .build();

  // Any decimal of so many digits comes back from a double as it was.
  private static final int DIGITS_OF_A_DOUBLE = 15;

  private NestedValues() {}

  /** A single value as the text formats spell it. */
  public static String text(Object value) {
    return value instanceof Enum<?> word ? Enums.key(word) : PlainInstant.textOf(value);
  }

  /** A single value as an event holds it. Times become ISO 8601, which tells their unit. */
  static Object scalar(Object value) {
    if (value instanceof String
        || value instanceof Long
        || value instanceof Double
        || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Integer whole) {
      return whole.longValue();
    }
    if (value instanceof Float) {
      // Widening 0.1f would give 0.10000000149.
      return Double.valueOf(value.toString());
    }
    if (value instanceof BigDecimal decimal) {
      return number(decimal);
    }
    return value instanceof Map<?, ?> || value instanceof List<?> ? json(value) : text(value);
  }

  /** A number with more digits than a long or a double holds stays text, to lose none. */
  private static Object number(BigDecimal decimal) {
    if (decimal.scale() == 0 && decimal.unscaledValue().bitLength() < Long.SIZE) {
      return decimal.longValue();
    }
    BigDecimal shortest = decimal.stripTrailingZeros();
    if (decimal.scale() != 0 && shortest.precision() <= DIGITS_OF_A_DOUBLE) {
      return shortest.doubleValue();
    }
    return Math.abs(shortest.scale()) < 100 ? shortest.toPlainString() : shortest.toString();
  }

  /** A map or list that was read, as JSON text. */
  public static String json(Object tree) {
    return json(
        tree, value -> value instanceof JsonText cell ? parseOrText(cell.text()) : scalar(value));
  }

  /** The same, with {@code convert} for the values that JSON has no type for. */
  public static String json(Object tree, Function<Object, @Nullable Object> convert) {
    var text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      JsonValues.write(tree, json, convert);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  /** The tree that this text spells, or the text if it is not JSON. */
  public static @Nullable Object parseOrText(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() == null) {
        return text;
      }
      Object tree = JsonEvents.tree(parser);
      return parser.nextToken() == null ? tree : text;
    } catch (IOException notJson) {
      return text;
    }
  }
}
