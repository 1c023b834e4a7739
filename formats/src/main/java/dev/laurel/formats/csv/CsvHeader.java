package dev.laurel.formats.csv;

import dev.laurel.engine.event.Layout;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table's header.
 *
 * @param headings as they are written; none if the table has no header, and its columns are
 *     numbered
 * @param names for each column, the spelling that the envelope or the catalog has for it
 */
record CsvHeader(char separator, List<String> headings, List<String> names) {
  private static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,3}");

  /** The index of a column that is chosen by its number, or -1. A heading of digits comes first. */
  int numbered(String choice) {
    boolean isNumber = NUMBER.matcher(choice).matches() && !names.contains(choice);
    return isNumber && Integer.parseInt(choice) <= width() ? Integer.parseInt(choice) - 1 : -1;
  }

  /** A mapping with names in place of its column numbers. */
  String withoutNumbers(String mapping) {
    List<String> choices = Layout.choices(mapping);
    return choices.stream().allMatch(choice -> numbered(choice) < 0)
        ? mapping
        : choices.stream()
            .skip(choices.size() > 1 ? 1 : 0)
            .map(choice -> numbered(choice) < 0 ? choice : names.get(numbered(choice)))
            .collect(Collectors.joining(","));
  }

  int width() {
    return names.size();
  }

  /** Whether a row is empty, or is the header again where two files were joined. */
  boolean isFiller(List<String> cells) {
    return isEmptyFrom(0, cells) || cells.equals(headings);
  }

  boolean fits(List<String> cells) {
    return isEmptyFrom(width(), cells);
  }

  private static boolean isEmptyFrom(int first, List<String> cells) {
    for (int i = first; i < cells.size(); i++) {
      if (!cells.get(i).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
