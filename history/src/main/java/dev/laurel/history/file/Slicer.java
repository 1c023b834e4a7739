package dev.laurel.history.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds where a file's records begin and end, without parsing them. */
abstract sealed class Slicer permits Lines, JsonValues {
  final Window window;
  long line = 1;

  Slicer(Window window) {
    this.window = window;
  }

  /** The next record if all of it is in the window, or null. */
  abstract @Nullable Slice poll();

  /** Waits for the next record. Null at the end. */
  final @Nullable Slice take() throws IOException {
    Slice slice = poll();
    while (slice == null && !window.ended()) {
      window.fill();
      slice = poll();
    }
    return slice;
  }
}
