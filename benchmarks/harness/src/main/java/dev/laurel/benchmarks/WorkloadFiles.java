package dev.laurel.benchmarks;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** A workload as files: a catalog, and its events as JSON Lines. */
public record WorkloadFiles(Path catalog, Path events) {
  public static WorkloadFiles write(Workload workload, Path folder) throws IOException {
    Files.createDirectories(folder);
    var files = new WorkloadFiles(folder.resolve("catalog.yaml"), folder.resolve("events.jsonl"));
    Files.writeString(files.catalog, workload.catalog());
    Events log = workload.log();
    try (JsonGenerator json =
        new ObjectMapper().createGenerator(Files.newOutputStream(files.events))) {
      json.setRootValueSeparator(null);
      for (int i = 0; i < workload.events(); i++) {
        write(log.next(), json);
      }
    }
    return files;
  }

  static void write(GameEvent event, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", event.id());
    json.writeStringField("player", event.player());
    json.writeStringField("type", event.type().name());
    json.writeStringField("time", Instant.ofEpochMilli(event.time()).toString());
    for (Map.Entry<String, Object> attribute : event.attributes().entrySet()) {
      if (attribute.getValue() instanceof Long number) {
        json.writeNumberField(attribute.getKey(), number);
      } else {
        json.writeStringField(attribute.getKey(), attribute.getValue().toString());
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
