package dev.laurel.formats.row;

/** A value of a column that the file marks as JSON. */
public record JsonText(String text) {
  @Override
  public String toString() {
    return text;
  }
}
