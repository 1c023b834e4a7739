package dev.laurel.history.file;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.JsonEvents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** One object, an array or JSON Lines in memory, cut into items as a file would be. */
public final class JsonItems {
  private final List<Slice> slices = new ArrayList<>();

  /** Stops cutting after {@code most} items. */
  public JsonItems(byte[] json, int length, int most) {
    try {
      Slicer slicer = slicer(new Window(json, length));
      for (Slice slice; slices.size() < most && (slice = slicer.take()) != null; ) {
        if (JsonChunks.isItem(slice)) {
          slices.add(slice);
        }
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Slicer slicer(Window window) throws IOException {
    window.skipByteOrderMark();
    int first = Formats.skipSpace(window, 0);
    boolean values =
        window.peek(first) == '['
            || (window.peek(first) == '{'
                && (Formats.spansLines(window, first) || isOneLine(window, first)));
    return values ? new JsonValues(window) : new Lines(window);
  }

  /** {@code curl -d} takes the line breaks out of JSON Lines. */
  private static boolean isOneLine(Window window, int from) {
    for (int at = window.start + from; at < window.end; at++) {
      if (window.bytes[at] == '\n' || window.bytes[at] == '\r') {
        return false;
      }
    }
    return true;
  }

  public int size() {
    return slices.size();
  }

  /** The line on which an item begins. */
  public long line(int index) {
    return slices.get(index).line();
  }

  /**
   * The item's event.
   *
   * @throws BadEventException if it is none
   */
  public Event read(int index, JsonEvents json) {
    return JsonChunks.read(slices.get(index), json);
  }
}
