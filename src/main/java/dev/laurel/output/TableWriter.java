package dev.laurel.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.laurel.formats.row.NestedValues;
import dev.laurel.formats.row.RecordWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Aligned columns for people. Rows are measured a page at a time, and columns only ever widen. */
final class TableWriter implements RecordWriter {
  private static final int PAGE = 1000;
  // One long value shifts its own row, not every row after it.
  private static final int WIDEST = 40;

  private final List<? extends OutputColumn<?>> columns;
  private final Writer out;
  private final int[] widths;
  private final List<List<String>> page = new ArrayList<>();
  private boolean headed;

  TableWriter(List<? extends OutputColumn<?>> columns, OutputStream out) {
    this.columns = columns;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.widths = this.columns.stream().mapToInt(OutputColumn::width).toArray();
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    if (!headed) {
      headed = true;
      add(columns.stream().map(column -> column.name().toUpperCase(Locale.ROOT)).toList());
    }
    add(Arrays.stream(cells).map(value -> TerminalText.inert(cell(value))).toList());
    if (page.size() >= PAGE) {
      finish();
    }
  }

  private void add(List<String> row) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST, width(row.get(i))));
    }
    page.add(row);
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof List<?> elements) {
      return elements.stream().map(TableWriter::cell).collect(joining(", "));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + cell(entry.getValue()))
          .collect(joining("; "));
    }
    return value == null ? "" : NestedValues.text(value);
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }

  @Override
  public void finish() throws IOException {
    for (List<String> row : page) {
      var line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).append(" ".repeat(2 + Math.max(0, widths[i] - width(row.get(i)))));
      }
      out.write(line.toString().stripTrailing());
      out.write('\n');
    }
    page.clear();
    out.flush();
  }
}
