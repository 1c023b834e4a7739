package dev.laurel.engine.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns JSON objects into events. It keeps its parser between them, so use one for a thread. */
public final class JsonEvents {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // Otherwise one sender's colliding keys could get another's event rejected.
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(EventLimits.DEEPEST)
                  .maxNameLength(4 * EventLimits.LONGEST_NAME)
                  .build())
          .build();
  private static final OutputStream NOWHERE = OutputStream.nullOutputStream();
  // A parser remembers every key that it has seen, so it is replaced after this much input.
  private static final int PARSER_LIFE = 4 << 20;

  private final RecordFeed feed = new RecordFeed();

  private final Layout layout;
  private final EventDraft draft;
  private final Map<String, Object> exportKeys = new HashMap<>();
  private @Nullable JsonParser idle;
  private int parsed;

  /** Reads by the strict rules of the events topic. */
  public JsonEvents() {
    this(Layout.TOPIC);
  }

  public JsonEvents(Layout layout) {
    this.layout = layout;
    this.draft = new EventDraft(layout);
  }

  /**
   * Reads one object, in UTF-8.
   *
   * @throws BadEventException if it is no event
   */
  public Event read(byte[] json, int offset, int length) {
    parse(json, offset, length);
    return draft.finish(!exportKeys.isEmpty());
  }

  /** The same, with further top-level fields. */
  public Event read(byte[] json, int offset, int length, Map<String, Object> beside) {
    parse(json, offset, length);
    beside.forEach(draft::field);
    return draft.finish(false);
  }

  /** What made the event just read. */
  public EventDraft draft() {
    return draft;
  }

  private void parse(byte[] json, int offset, int length) {
    if (length > EventLimits.LARGEST_RECORD) {
      throw EventLimits.recordTooLarge();
    }
    feed.offer(json, offset, length);
    draft.clear();
    if (!exportKeys.isEmpty()) {
      exportKeys.clear();
    }
    try {
      JsonParser parser = takeParser(length);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw unreadable("It is not a JSON object.");
      }
      readEnvelope(parser);
      if (parser.releaseBuffered(NOWHERE) > 0 || feed.available() > 0) {
        throw unreadable("More follows the JSON object. Give each event a line of its own.");
      }
      idle = parser;
    } catch (IOException malformed) {
      Utf8.check(json, offset, length);
      throw explain(malformed);
    }
  }

  /** The top-level {@code laurel.*} keys that an export added to the row just read. */
  public Map<String, Object> exportKeys() {
    return exportKeys;
  }

  /**
   * Takes the idle parser or a new one. A parser that fails is left mid-record, so it is not
   * reused.
   */
  private JsonParser takeParser(int length) throws IOException {
    JsonParser parser = idle;
    idle = null;
    parsed += length;
    if (parser == null || parsed > PARSER_LIFE) {
      parsed = 0;
      return JSON.createParser(feed);
    }
    return parser;
  }

  private void readEnvelope(JsonParser parser) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        readNested(parser, name.equals("attributes") ? "" : name + ".");
      } else if (name.startsWith("laurel.")
          && layout.isLenient()
          && token != JsonToken.VALUE_NULL) {
        exportKeys.put(name, value(parser, token));

      } else if (token != JsonToken.VALUE_NULL) {
        draft.field(name, value(parser, token));
      }
    }
  }

  private void readNested(JsonParser parser, String prefix) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      String name = prefix.isEmpty() ? key : EventLimits.checkAttributeName(prefix + key);
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        readNested(parser, name + ".");
      } else if (token != JsonToken.VALUE_NULL) {
        draft.attribute(name, value(parser, token));
      }
    }
  }

  /** A number with more digits than a long or a double holds stays text, to lose none. */
  public static Object number(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
          ? parser.getText()
          : (Object) parser.getLongValue();
    }
    double real = parser.getDoubleValue();
    boolean losesDigits =
        Math.abs(real) >= 0x1p53
            && parser.getTextLength() > 17
            && !parser.getText().equals(Double.toString(real));
    return losesDigits ? parser.getText() : (Object) real;
  }

  /** The value at the parser's present token, as nested maps and lists. */
  public static @Nullable Object tree(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      var map = new LinkedHashMap<String, @Nullable Object>();
      for (String key; (key = parser.nextFieldName()) != null; ) {
        parser.nextToken();
        map.put(key, tree(parser));
      }
      return map;
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      var list = new ArrayList<@Nullable Object>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(tree(parser));
      }
      return list;
    }
    return switch (parser.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      default -> parser.getText();
    };
  }

  private Object value(JsonParser parser, JsonToken token) throws IOException {
    return switch (token) {
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case START_ARRAY -> list(parser);
      default -> parser.getText();
    };
  }

  /** Lists are flat: an object or a list inside one is kept as its JSON text. */
  private List<Object> list(JsonParser parser) throws IOException {
    var elements = new ArrayList<Object>();
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
      if (token.isStructStart()) {
        var text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(text)) {
          copy.copyCurrentStructure(parser);
        }
        elements.add(text.toString());
      } else if (token != JsonToken.VALUE_NULL) {
        elements.add(value(parser, token));
      }
    }
    return elements;
  }

  private static BadEventException explain(IOException malformed) {
    String message =
        malformed instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : String.valueOf(malformed.getMessage());
    if (malformed instanceof StreamConstraintsException) {
      return message.contains("nesting")
          ? EventLimits.tooDeep()
          : new BadEventException(Reason.TOO_LARGE, "A key or a number in it is too long.");
    }
    if (malformed instanceof JsonEOFException || message.contains("end-of-input")) {
      return unreadable("The JSON ends before the object does. It may have been cut off.");
    }
    // What follows these marks is advice for Jackson's programmers.
    return unreadable(
        "It is not valid JSON: "
            + message.split(" \\(for | \\(not rec|: enable|: maybe|: expected a valid", 2)[0]
            + ".");
  }

  private static BadEventException unreadable(String detail) {
    return new BadEventException(Reason.UNREADABLE, detail);
  }
}
