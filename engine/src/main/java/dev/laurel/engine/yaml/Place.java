package dev.laurel.engine.yaml;

/** A spot in a file. Lines and columns count from 1. */
public record Place(String file, int line, int column) {
  public Place right(int columns) {
    return new Place(file, line, column + columns);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
