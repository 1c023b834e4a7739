package dev.laurel.formats.parquet;

import java.io.IOException;

/**
 * A Parquet file uses a feature that Laurel does not read. The message says which, and what to do.
 */
final class UnsupportedParquetException extends IOException {
  UnsupportedParquetException(String message) {
    super(message);
  }
}
