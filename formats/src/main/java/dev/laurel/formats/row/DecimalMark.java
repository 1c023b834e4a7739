package dev.laurel.formats.row;

/** What stands before a number's fraction. The other mark may group its thousands. */
public enum DecimalMark {
  POINT('.'),
  COMMA(',');

  public final char symbol;

  DecimalMark(char symbol) {
    this.symbol = symbol;
  }

  public DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
