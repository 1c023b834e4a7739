package dev.laurel.history.file;

/** What stands before a number's fraction. The other mark may group its thousands. */
public enum DecimalMark {
  POINT('.'),
  COMMA(',');

  final char symbol;

  DecimalMark(char symbol) {
    this.symbol = symbol;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
