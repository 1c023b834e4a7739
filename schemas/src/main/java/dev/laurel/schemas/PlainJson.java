package dev.laurel.schemas;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.laurel.schemas.wire.JsonValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * A record as the JSON that a person would write. Avro's own JSON wraps each value of a union in
 * its type's name. Times are ISO 8601, symbols are in lower case and bytes in Base64.
 */
final class PlainJson {
  private static final String VERSION_KEY = "version";
  private static final int VERSION = 1;
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();

  private PlainJson() {}

  static byte[] write(IndexedRecord record) {
    var bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeNumberField(VERSION_KEY, VERSION);
      for (Schema.Field field : record.getSchema().getFields()) {
        json.writeFieldName(field.name());
        JsonValues.write(record.get(field.pos()), json, PlainJson::nested);
      }
      json.writeEndObject();
    } catch (IOException failure) {
      throw new SerializationException(failure);
    }
    return bytes.toByteArray();
  }

  private static Object nested(Object value) {
    if (!(value instanceof IndexedRecord record)) {
      return value;
    }
    var fields = new LinkedHashMap<String, @Nullable Object>();
    record.getSchema().getFields().forEach(one -> fields.put(one.name(), record.get(one.pos())));
    return fields;
  }

  /** Ignores keys that the schema lacks, so that a field can be added within a version. */
  static IndexedRecord read(byte[] bytes, Schema schema, SpecificData model) {
    try {
      JsonNode json = JSON.readTree(bytes);
      if (json.path(VERSION_KEY).intValue() != VERSION) {
        throw new SerializationException(
            "The record's JSON is not version %d of %s.".formatted(VERSION, schema.getFullName()));
      }
      return record(json, schema, model);
    } catch (IOException | IllegalArgumentException | DateTimeException damage) {
      throw new SerializationException(
          "The record is a damaged " + schema.getFullName() + ".", damage);
    }
  }

  private static IndexedRecord record(JsonNode json, Schema schema, SpecificData model)
      throws IOException {
    var record = (IndexedRecord) model.newRecord(null, schema);
    for (Schema.Field field : schema.getFields()) {
      record.put(field.pos(), value(json.path(field.name()), field.schema(), model));
    }
    return record;
  }

  private static @Nullable Object value(JsonNode json, Schema declared, SpecificData model)
      throws IOException {
    Schema schema = branch(json, declared);
    return switch (schema.getType()) {
      case BOOLEAN -> json.booleanValue();
      case INT -> json.intValue();
      case LONG -> json.isTextual() ? Instant.parse(json.textValue()) : (Object) json.longValue();
      case DOUBLE -> json.asDouble();
      case STRING -> json.textValue();
      case BYTES -> ByteBuffer.wrap(json.binaryValue());
      case ENUM -> model.createEnum(json.textValue().toUpperCase(Locale.ROOT), schema);
      case ARRAY -> {
        var list = new ArrayList<@Nullable Object>(json.size());
        for (JsonNode element : json) {
          list.add(value(element, schema.getElementType(), model));
        }
        yield list;
      }
      case MAP -> {
        var map = new LinkedHashMap<String, @Nullable Object>();
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
          map.put(entry.getKey(), value(entry.getValue(), schema.getValueType(), model));
        }
        yield map;
      }
      case RECORD -> record(json, schema, model);
      default -> null;
    };
  }

  private static Schema branch(JsonNode json, Schema declared) throws IOException {
    List<Schema> branches = declared.isUnion() ? declared.getTypes() : List.of(declared);
    for (Schema branch : branches) {
      if (fits(json, branch)) {
        return branch;
      }
    }
    // JSON has no number for these, and where text is allowed they have been taken for that.
    if (json.asText().matches("NaN|-?Infinity")) {
      for (Schema branch : branches) {
        if (branch.getType() == Schema.Type.DOUBLE) {
          return branch;
        }
      }
    }
    throw new IOException(
        "Found %s where the schema has %s.".formatted(json.getNodeType(), declared));
  }

  private static boolean fits(JsonNode json, Schema schema) {
    return switch (schema.getType()) {
      case NULL -> json.isNull() || json.isMissingNode();
      case BOOLEAN -> json.isBoolean();
      case INT -> json.isInt();
      case LONG ->
          schema.getLogicalType() == null ? json.isInt() || json.isLong() : json.isTextual();
      case DOUBLE -> json.isNumber();
      case STRING, BYTES, ENUM -> json.isTextual();
      case ARRAY -> json.isArray();
      case MAP, RECORD -> json.isObject();
      case FLOAT, FIXED, UNION -> false;
    };
  }
}
