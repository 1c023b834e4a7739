package dev.laurel.history.parquet;

import java.io.IOException;

/** A file may be sound, but uses what is not read here. The message says what, and the way out. */
final class Unsupported extends IOException {
  Unsupported(String message) {
    super(message);
  }
}
