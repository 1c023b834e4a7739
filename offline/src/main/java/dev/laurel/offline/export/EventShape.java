package dev.laurel.offline.export;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.formats.FileFormat;
import dev.laurel.formats.csv.CellSpelling;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.Field.CellType;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.RowSchema;
import dev.laurel.formats.row.Stamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event with its stamp. In JSON Lines and Avro its attributes are one map. Parquet and CSV have
 * a column for each that is declared, with the value that rules see, and keep beside those whatever
 * was sent otherwise, so that a replay under any catalog gets the event that the log has.
 */
public final class EventShape implements RowSchema<Row.Good> {
  private static final int ENVELOPE = 4;

  private record AttributeColumn(int index, AttributeType type) {}

  private final boolean hasColumns;
  private final boolean asText;
  private final List<Field> fields = new ArrayList<>();
  private final Map<String, AttributeColumn> columns = new HashMap<>();
  private final int stampAt;

  public EventShape(Map<String, List<Declaration>> declared, FileFormat format) {
    asText = format == FileFormat.CSV;
    hasColumns = asText || format == FileFormat.PARQUET;
    List.of("id", "player", "type")
        .forEach(name -> fields.add(Field.of(name, CellType.TEXT).always()));
    fields.add(Field.of("time", CellType.TIME).always());
    // Under `attributes`, none can be taken for a part of the envelope or the stamp.
    if (hasColumns) {
      AttributeColumns.of(declared).forEach(this::addColumn);
    } else {
      fields.add(Field.of("attributes", CellType.VALUES).always());
    }
    stampAt = fields.size();
    fields.add(Field.of("receipt", CellType.TIME).always().in(Stamp.GROUP));
    fields.add(Field.of("import", CellType.WHOLE).in(Stamp.GROUP));
    fields.add(Field.of("import_end", CellType.TIME).in(Stamp.GROUP));
    if (hasColumns) {
      fields.add(Field.of(Stamp.AS_SENT, CellType.VALUES).in(Stamp.GROUP));
    }
  }

  private void addColumn(String name, AttributeType type) {
    CellType kind =
        switch (type.scalar()) {
          case STRING -> CellType.TEXT;
          case INT -> CellType.WHOLE;
          case DOUBLE -> CellType.NUMBER;
          case BOOL -> CellType.TRUTH;
        };
    columns.put(name, new AttributeColumn(fields.size(), type));
    fields.add(new Field("attributes", name, kind, type.list(), false));
  }

  @Override
  public String name() {
    return "Event";
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public @Nullable Object[] cells(Row.Good row) {
    Event event = row.event();
    Stamp stamp = requireNonNull(row.stamp());
    @Nullable Object[] cells = new Object[fields.size()];
    cells[0] = event.id();
    cells[1] = event.player();
    cells[2] = event.type();
    cells[3] = Instant.ofEpochMilli(event.time());
    cells[stampAt] = Instant.ofEpochMilli(stamp.receipt());
    cells[stampAt + 1] = stamp.importId() == Dispatch.LIVE ? null : stamp.importId();
    cells[stampAt + 2] = stamp.importEnd() == null ? null : Instant.ofEpochMilli(stamp.importEnd());
    if (hasColumns) {
      cells[stampAt + 3] = spread(event.attributes(), cells);
    } else {
      cells[ENVELOPE] = event.attributes().toMap();
    }
    return cells;
  }

  /** Fills the attributes' columns, and returns those that were sent otherwise. */
  private @Nullable Map<String, Object> spread(Attributes attributes, @Nullable Object[] cells) {
    Map<String, Object> asSent = null;
    for (int i = 0; i < attributes.size(); i++) {
      String name = attributes.name(i);
      Object sent = attributes.value(i);
      AttributeColumn column = columns.get(name);
      Object cell = column == null ? null : column.type().convert(sent);
      if (column != null && cells[column.index()] == null) {
        cells[column.index()] = cell;
      }
      if (!sent.equals(cell) || (asText && !CellSpelling.survives(sent))) {
        asSent = asSent == null ? new LinkedHashMap<>() : asSent;
        // An Avro map can have a name twice, and rules read the first.
        asSent.put(name, requireNonNull(attributes.get(name)));
      }
    }
    return asSent;
  }
}
