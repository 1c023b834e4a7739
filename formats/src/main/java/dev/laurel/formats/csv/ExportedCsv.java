package dev.laurel.formats.csv;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.FloatIds;
import dev.laurel.engine.event.Layout;
import dev.laurel.formats.row.NestedRowEvents;
import dev.laurel.formats.row.RowBatch;
import dev.laurel.formats.row.Stamp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads CSV that {@code laurel export} wrote, in which the spelling of a cell gives its type. If
 * the separator is no longer a comma, a spreadsheet has saved it again in its own spellings, and
 * the types come from the catalog as for any other CSV.
 */
record ExportedCsv(CsvHeader header, CellConverter declared) {
  private static final String ATTRIBUTES = "attributes.";

  /** Null for any other table. */
  static @Nullable ExportedCsv of(CsvHeader header, CellConverter declared) {
    return header.names().contains(Stamp.RECEIPT) ? new ExportedCsv(header, declared) : null;
  }

  void read(long line, List<String> cells, NestedRowEvents events, RowBatch batch) {
    boolean savedAgain = header.separator() != ',';
    var row = new LinkedHashMap<String, Object>();
    var attributes = new LinkedHashMap<String, Object>();
    row.put("attributes", attributes);
    for (int i = 0; i < Math.min(cells.size(), header.width()); i++) {
      String heading = header.headings().get(i);
      String name = header.names().get(i);
      String cell = cells.get(i);
      if (cell.isEmpty() || heading.isEmpty()) {
        continue;
      }
      if (Layout.TOPIC.isEnvelope(name) && !heading.startsWith(ATTRIBUTES)) {
        FloatIds.refuseRounded(name, cell);
        row.put(name, CellSpelling.text(cell));
      } else if (Stamp.KEYS.contains(name) && !heading.startsWith(ATTRIBUTES)) {
        row.put(name, CellSpelling.value(cell));
      } else {
        attributes.put(
            heading.startsWith(ATTRIBUTES) ? heading.substring(ATTRIBUTES.length()) : name,
            savedAgain ? CellSpelling.text(cell) : CellSpelling.value(cell));
      }
    }
    Event written = events.read(row);
    batch.add(
        line,
        events.draft(),
        written,
        savedAgain ? declared.read(written, Set.of()) : written,
        events.stamp());
  }
}
