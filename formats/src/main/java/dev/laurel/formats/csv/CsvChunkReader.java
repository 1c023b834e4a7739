package dev.laurel.formats.csv;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventDraft;
import dev.laurel.engine.event.Layout;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.input.InputBuffer;
import dev.laurel.formats.row.ChunkReader;
import dev.laurel.formats.row.NestedRowEvents;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.RowBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV or TSV. */
public final class CsvChunkReader implements ChunkReader {
  private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("\\D*\\d\\d?[-/]\\d");

  private final String file;

  private final CsvReader table;
  private final List<String> names;
  private final @Nullable ExportedCsv exported;
  private final ColumnSurvey survey;
  private final CellConverter declared;
  private Layout layout;
  private boolean datesSurveyed;

  public CsvChunkReader(Input input, InputBuffer buffer, ReadingRules rules) throws IOException {
    this.file = input.name();

    this.table = new CsvReader(file, buffer, HeaderSearch.ofEvents(file, rules));
    this.names = table.header().names();
    this.layout = rules.layout().remapped(table.header()::withoutNumbers);
    this.survey = new ColumnSurvey(input, rules);
    this.declared =
        new CellConverter(
            rules.declared(),
            new SpreadsheetNumbers(table.header().separator(), survey::decimalMark));
    this.exported = ExportedCsv.of(table.header(), declared);
    this.datesSurveyed = layout.times().order() != null;
  }

  @Override
  public @Nullable Supplier<RowBatch> next() throws IOException {
    var entries = new ArrayList<CsvReader.CsvRow>();
    for (CsvReader.CsvRow entry = table.take(); entry != null; ) {
      entries.add(entry);
      entry = entries.size() < MOST_ROWS ? table.poll() : null;
    }
    if (!datesSurveyed && hasDayOrMonthFirst(entries)) {
      datesSurveyed = true;
      layout = layout.with(layout.times().with(survey.dateOrder(Layout.choices(layout.time()))));
    }
    Layout settled = layout;
    return entries.isEmpty() ? null : () -> parse(entries, settled);
  }

  @Override
  public long line() {
    return table.line();
  }

  private boolean hasDayOrMonthFirst(List<CsvReader.CsvRow> entries) {
    var date = DAY_OR_MONTH_FIRST.matcher("");
    for (String choice : Layout.choices(layout.time())) {
      int column = names.indexOf(choice);
      for (CsvReader.CsvRow entry : entries) {
        if (column >= 0
            && column < entry.cells().size()
            && date.reset(entry.cells().get(column)).lookingAt()) {
          return true;
        }
      }
    }
    return false;
  }

  private RowBatch parse(List<CsvReader.CsvRow> entries, Layout layout) {
    var batch = new RowBatch(file, layout, entries.size());
    var draft = new EventDraft(layout);
    var exportedEvents = new NestedRowEvents(layout);
    for (CsvReader.CsvRow entry : entries) {
      try {
        if (entry.problem() != null) {
          batch.reject(entry.line(), entry.problem());
        } else if (!entry.cells().isEmpty() && exported != null) {
          exported.read(entry.line(), entry.cells(), exportedEvents, batch);
        } else if (!entry.cells().isEmpty()) {
          Event written = event(entry.cells(), draft);
          batch.add(
              entry.line(), draft, written, declared.read(written, entry.paddedInQuotes()), null);
        }
      } catch (BadEventException bad) {
        batch.reject(entry.line(), bad);
      }
    }
    return batch.readBy(exported == null ? draft : exportedEvents.draft());
  }

  private Event event(List<String> cells, EventDraft draft) {
    draft.clear();
    for (int i = 0; i < Math.min(cells.size(), names.size()); i++) {
      if (!cells.get(i).isEmpty() && !names.get(i).isEmpty()) {
        draft.field(names.get(i), cells.get(i));
      }
    }
    return draft.finish(false);
  }
}
