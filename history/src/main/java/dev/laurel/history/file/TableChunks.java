package dev.laurel.history.file;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventDraft;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.outcome.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV or TSV. */
final class TableChunks implements Chunks {
  private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("\\D*\\d\\d?[-/]\\d");
  private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");

  private final String file;
  private final Lines lines;
  private final Table table;
  private final List<String> names;
  private final @Nullable ExportedTable exported;
  private final Survey survey;
  private final DeclaredCells declared;
  private Layout layout;
  private boolean datesSurveyed;

  TableChunks(Input input, Lines lines, ReadingRules rules) throws IOException {
    this.file = input.name();
    this.lines = lines;
    this.table = new Table(lines, HeaderSearch.ofEvents(file, rules));
    this.names = table.header().names();
    this.layout = rules.layout();
    this.survey = new Survey(input, rules);
    this.declared =
        new DeclaredCells(
            rules.declared(), new Numbers(table.header().separator(), survey::decimalMark));
    this.exported = ExportedTable.of(table.header(), declared);
    this.datesSurveyed = layout.times().order() != null;
  }

  @Override
  public @Nullable Supplier<Batch> next() throws IOException {
    var entries = new ArrayList<Table.Entry>();
    for (Table.Entry entry = table.take(); entry != null; ) {
      entries.add(entry);
      entry = entries.size() < MOST_ROWS ? table.poll() : null;
    }
    if (!datesSurveyed && hasDayOrMonthFirst(entries)) {
      datesSurveyed = true;
      Times times = layout.times();
      layout = layout.with(new Times(times.clock(), times.unit(), survey.dateOrder()));
    }
    Layout settled = layout;
    return entries.isEmpty() ? null : () -> parse(entries, settled);
  }

  @Override
  public long line() {
    return lines.line;
  }

  private boolean hasDayOrMonthFirst(List<Table.Entry> entries) {
    int column = names.indexOf(layout.time());
    var date = DAY_OR_MONTH_FIRST.matcher("");
    return entries.stream()
        .map(Table.Entry::cells)
        .anyMatch(
            cells ->
                column >= 0 && column < cells.size() && date.reset(cells.get(column)).lookingAt());
  }

  private Batch parse(List<Table.Entry> entries, Layout layout) {
    var batch = new Batch(file, layout, entries.size());
    var draft = new EventDraft(layout);
    var trees = new TreeEvents(layout);
    for (Table.Entry entry : entries) {
      try {
        if (entry.problem() != null) {
          batch.reject(entry.line(), entry.problem());
        } else if (!entry.cells().isEmpty() && exported != null) {
          exported.read(entry.line(), entry.cells(), trees, batch);
        } else if (!entry.cells().isEmpty()) {
          Event written = event(entry.cells(), draft);
          batch.add(entry.line(), written, declared.read(written));
        }
      } catch (BadEventException bad) {
        batch.reject(entry.line(), bad);
      }
    }
    return batch;
  }

  private Event event(List<String> cells, EventDraft draft) {
    draft.clear();
    for (int i = 0; i < Math.min(cells.size(), names.size()); i++) {
      if (!cells.get(i).isEmpty() && !names.get(i).isEmpty()) {
        draft.field(names.get(i), cells.get(i));
      }
    }
    Event event = draft.finish();
    refuseRounded(event.id());
    refuseRounded(event.player());
    return event;
  }

  static boolean looksRounded(String id) {
    return id.contains("E+") && ROUNDED.matcher(id).matches();
  }

  /** A spreadsheet turns long ids into 7.65612E+16, which would make many players one. */
  static void refuseRounded(String id) {
    if (looksRounded(id)) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE,
          quote(id) + " is an id that a spreadsheet has rounded. Export that column as text.");
    }
  }
}
