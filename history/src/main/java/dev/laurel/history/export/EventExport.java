package dev.laurel.history.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.history.file.Row;
import dev.laurel.history.file.Rows;
import dev.laurel.history.file.Stamp;
import dev.laurel.history.replay.Admitter;
import dev.laurel.history.replay.Budget;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the admitted events of a log as JSON Lines, each with its stamp. */
public final class EventExport {
  /** How many rows were written, and how many were left out as resends and as rejects. */
  public record Counts(long events, long resends, long rejects) {}

  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          // As text, a NaN would be a value to a catalog that declares a string.
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private EventExport() {}

  /** Every good row must have a stamp. The catalog's outline is enough. */
  public static Counts write(Catalog catalog, Rows log, Budget budget, OutputStream out)
      throws IOException {
    var counts = new long[Admission.values().length];
    try (var admitter = new Admitter(catalog, budget);
        JsonGenerator json = JSON.createGenerator(out)) {
      for (List<Row> rows = log.next(); !rows.isEmpty(); rows = log.next()) {
        for (Row row : rows) {
          Admission admission =
              row instanceof Row.Good good ? offer(good, admitter, json) : Admission.REJECTED;
          counts[index(admission)]++;
        }
      }
    }
    return new Counts(counts[0], counts[1], counts[2]);
  }

  private static int index(Admission admission) {
    return switch (admission) {
      case ADMITTED -> 0;
      case RESEND -> 1;
      case REJECTED -> 2;
    };
  }

  private static Admission offer(Row.Good row, Admitter admitter, JsonGenerator json)
      throws IOException {
    Stamp stamp = Objects.requireNonNull(row.stamp());
    Admission admission = admitter.offer(row.event(), stamp.receipt());
    if (admission == Admission.ADMITTED) {
      write(row.event(), stamp, json);
    }
    return admission;
  }

  private static void write(Event event, Stamp stamp, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", event.id());
    json.writeStringField("player", event.player());
    json.writeStringField("type", event.type());
    json.writeStringField("time", Instant.ofEpochMilli(event.time()).toString());
    // In here, no attribute can be taken for a part of the envelope or the stamp.
    json.writeObjectFieldStart("attributes");
    Attributes attributes = event.attributes();
    for (int i = 0; i < attributes.size(); i++) {
      json.writeFieldName(attributes.name(i));
      write(attributes.value(i), json);
    }
    json.writeEndObject();
    for (Map.Entry<String, Object> key : stamp.keys().entrySet()) {
      json.writePOJOField(key.getKey(), key.getValue());
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof List<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        json.writePOJO(element);
      }
      json.writeEndArray();
    } else {
      json.writePOJO(value);
    }
  }
}
