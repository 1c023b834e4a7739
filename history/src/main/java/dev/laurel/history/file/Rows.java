package dev.laurel.history.file;

import java.util.List;

/** A source of rows, in order. For one thread. */
public interface Rows extends AutoCloseable {
  /**
   * The next rows, as soon as there are any, or none at the end.
   *
   * @throws BadFileException if a file cannot be read at all
   */
  List<Row> next();

  /** False when {@link #next} would wait for input, which is the time to flush what is buffered. */
  boolean ready();

  @Override
  void close();
}
