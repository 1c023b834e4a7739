package dev.laurel.benchmarks.interfaces;

import dev.laurel.benchmarks.workload.EventType;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.RowSchema;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Events as a warehouse keeps them: the envelope, and a column for every attribute of any type. */
final class FlatEvents implements RowSchema<GameEvent> {
  private final Map<String, Field> fields = new LinkedHashMap<>();

  FlatEvents() {
    List.of("id", "player", "type").forEach(name -> add(name, Field.CellType.TEXT));
    add("time", Field.CellType.TIME);
    for (EventType type : EventType.ALL) {
      List.of(type.kind(), type.group(), type.subject())
          .forEach(choice -> add(choice.name(), Field.CellType.TEXT));
      add(type.amount(), Field.CellType.WHOLE);
    }
  }

  private void add(String name, Field.CellType kind) {
    fields.put(name, Field.of(name, kind));
  }

  @Override
  public String name() {
    return "Event";
  }

  @Override
  public List<Field> fields() {
    return List.copyOf(fields.values());
  }

  @Override
  public @Nullable Object[] cells(GameEvent event) {
    var row = new HashMap<>(event.attributes());
    row.putAll(Map.of("id", event.id(), "player", event.player(), "type", event.type().name()));
    row.put("time", Instant.ofEpochMilli(event.time()));
    return fields.keySet().stream().map(row::get).toArray();
  }
}
