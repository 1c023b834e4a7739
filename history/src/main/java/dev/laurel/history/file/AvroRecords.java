package dev.laurel.history.file;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Layout;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;

/** Reads single Avro records of any schema as those of a file are read. For one thread. */
public final class AvroRecords {
  private final TreeEvents events;

  public AvroRecords(Layout layout) {
    events = new TreeEvents(layout);
  }

  /**
   * The event, or a BadEventException. By a file's layout, its id may be EventDraft.NO_ID.
   *
   * @param beside further top-level fields
   */
  public Event read(GenericRecord record, Map<String, Object> beside) {
    var tree = AvroTrees.of(record);
    tree.putAll(beside);
    return events.read(tree);
  }
}
