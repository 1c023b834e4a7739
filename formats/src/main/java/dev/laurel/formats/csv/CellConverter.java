package dev.laurel.formats.csv;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.AttributeType.Scalar;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.PrintedLists;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Converts the cells of declared attributes to their types. The pipeline does not know which file
 * an event came from, so a spreadsheet's spellings must be resolved here. A cell that does not
 * convert stays text, and admission reports it.
 */
final class CellConverter {

  private final Map<String, Map<String, AttributeType>> columnsByType = new HashMap<>();
  private final SpreadsheetNumbers numbers;

  CellConverter(Map<String, List<Declaration>> declared, SpreadsheetNumbers numbers) {
    this.numbers = numbers;
    declared.forEach(
        (type, declarations) -> {
          var columns = new HashMap<String, AttributeType>();
          for (Declaration declaration : declarations) {
            // A column that is declared as two types stays text, which admission converts to each.
            columns.merge(
                declaration.from(),
                declaration.type(),
                (one, other) -> one.equals(other) ? one : new AttributeType(Scalar.STRING, false));
          }
          columnsByType.put(type, columns);
        });
  }

  /** The cells in {@code kept} stay text, which admission converts as well. */
  Event read(Event written, Set<String> kept) {
    Map<String, AttributeType> columns = columnsByType.getOrDefault(written.type(), Map.of());
    Attributes cells = written.attributes();
    var names = new String[cells.size()];
    var values = new Object[cells.size()];
    for (int i = 0; i < names.length; i++) {
      names[i] = cells.name(i);
      AttributeType type = columns.get(names[i]);
      values[i] =
          type != null && cells.value(i) instanceof String cell && !kept.contains(cell)
              ? read(cell, type)
              : cells.value(i);
    }
    var attributes = new Attributes(names, values, names.length);
    return EventLimits.check(
        new Event(written.id(), written.player(), written.type(), written.time(), attributes));
  }

  private Object read(String cell, AttributeType type) {
    Object plain =
        type.list()
            ? elements(cell).stream().map(element -> plain(element, type.scalar())).toList()
            : plain(cell, type.scalar());
    Object converted = type.convert(plain);
    return converted == null ? cell : converted;
  }

  private String plain(String cell, Scalar scalar) {
    return switch (scalar) {
      case STRING -> cell;
      case INT, DOUBLE -> numbers.plain(cell.strip(), scalar == Scalar.INT);
      case BOOL -> truth(cell);
    };
  }

  /** Besides what people type, the words that spreadsheets save in some other languages. */
  private static String truth(String cell) {
    return switch (cell.strip().toLowerCase(Locale.ROOT)) {
      case "1", "t", "y", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar" ->
          "true";
      case "0", "f", "n", "no", "falsch", "faux", "falso", "onwaar" -> "false";
      default -> cell;
    };
  }

  /** A list as JSON or Python prints it, or as a person types it: a|b, a;b or a, b. */
  static List<String> elements(String cell) {
    if ((cell.startsWith("[") && cell.endsWith("]"))
        || (cell.startsWith("{") && cell.endsWith("}"))) {
      return PrintedLists.elements(cell);
    }
    char separator = cell.contains("|") ? '|' : cell.contains(";") ? ';' : ',';
    var split = new CellSplitter(separator);
    split.add(cell);
    return split.isOpen()
        ? List.of(cell)
        : split.list().stream().filter(element -> !element.isEmpty()).toList();
  }
}
