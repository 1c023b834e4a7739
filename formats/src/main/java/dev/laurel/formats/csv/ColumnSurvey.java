package dev.laurel.formats.csv;

import static java.util.stream.Collectors.toSet;

import dev.laurel.engine.event.AttributeType.Scalar;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Times;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.input.InputBuffer;
import dev.laurel.formats.row.DecimalMark;
import dev.laurel.formats.row.ReadingRules;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CSV file a second time to find its date order and decimal mark: 24/03/2026 shows how to
 * read 01/02/2026, and 5,5 how to read 1,234. It runs only when a cell is ambiguous, and never on a
 * stream.
 */
final class ColumnSurvey {
  // Enough to notice a file that mixes both marks, without reading all of it again.
  private static final int ENOUGH_NUMBERS = 10_000;

  private final Input input;
  private final ReadingRules rules;
  private boolean numbersSurveyed;
  private @Nullable DecimalMark decimalMark;

  ColumnSurvey(Input input, ReadingRules rules) {
    this.input = input;
    this.rules = rules;
    this.decimalMark = rules.decimal();
  }

  @Nullable DateOrder dateOrder(List<String> timeColumns) {
    return agreed(Set.copyOf(timeColumns), Times::orderShownBy, Long.MAX_VALUE);
  }

  synchronized @Nullable DecimalMark decimalMark() {
    if (decimalMark == null && !numbersSurveyed) {
      numbersSurveyed = true;
      Set<String> numeric =
          rules.declared().values().stream()
              .flatMap(List::stream)
              .filter(declared -> !declared.type().list())
              .filter(
                  declared -> Set.of(Scalar.INT, Scalar.DOUBLE).contains(declared.type().scalar()))
              .map(Declaration::from)
              .collect(toSet());
      decimalMark = agreed(numeric, SpreadsheetNumbers::markShownBy, ENOUGH_NUMBERS);
    }
    return decimalMark;
  }

  /** The convention that the cells of these columns show, or null if none does or they disagree. */
  private <T> @Nullable T agreed(
      Set<String> columns, Function<String, @Nullable T> shownBy, long enough) {
    if (!input.isFile()) {
      return null;
    }
    var shown = new HashSet<T>();
    try (InputStream in = input.open()) {
      var table =
          new CsvReader(
              input.name(),
              new InputBuffer(in).decompressed(),
              HeaderSearch.ofEvents(input.name(), rules));
      List<String> names = table.header().names();
      long found = 0;
      for (CsvReader.CsvRow row;
          found < enough && shown.size() < 2 && (row = table.take()) != null; ) {
        for (int i = 0; i < Math.min(names.size(), row.cells().size()); i++) {
          T convention = columns.contains(names.get(i)) ? shownBy.apply(row.cells().get(i)) : null;
          if (convention != null) {
            shown.add(convention);
            found++;
          }
        }
      }
    } catch (IOException damaged) {
      // The main reading reports this. The rows before the damage are still evidence.
    }
    return shown.size() == 1 ? shown.iterator().next() : null;
  }
}
