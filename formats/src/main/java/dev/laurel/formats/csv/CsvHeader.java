package dev.laurel.formats.csv;

import java.util.List;

/**
 * A table's header.
 *
 * @param headings as they are written
 * @param names for each column, the spelling that the envelope or the catalog has for it
 */
record CsvHeader(char separator, List<String> headings, List<String> names) {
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
