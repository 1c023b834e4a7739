package dev.laurel.history.format.parquet;

import java.io.IOException;

/** A file may be sound, but uses what is not read here. The message says what, and the way out. */
final class UnsupportedParquetException extends IOException {
  UnsupportedParquetException(String message) {
    super(message);
  }
}
