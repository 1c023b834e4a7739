package dev.laurel.history.file;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.engine.event.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON Lines, or a JSON array. */
final class JsonChunks implements Chunks {
  private final String file;
  private final Slicer slicer;
  private final Layout layout;
  // Parsers that no chunk is using, kept for the words that they have learned.
  private final Deque<JsonEvents> idle = new ConcurrentLinkedDeque<>();

  JsonChunks(String file, Slicer slicer, Layout layout) {
    this.file = file;
    this.slicer = slicer;
    this.layout = layout;
  }

  @Override
  public @Nullable Supplier<Batch> next() throws IOException {
    var slices = new ArrayList<Slice>();
    for (Slice slice = slicer.take(); slice != null; ) {
      slices.add(slice);
      slice = slices.size() < MOST_ROWS ? slicer.poll() : null;
    }
    return slices.isEmpty() ? null : () -> parse(slices);
  }

  @Override
  public long line() {
    return slicer.line;
  }

  private Batch parse(List<Slice> slices) {
    var batch = new Batch(file, layout, slices.size());
    JsonEvents json = Objects.requireNonNullElseGet(idle.poll(), () -> new JsonEvents(layout));
    for (Slice slice : slices) {
      parse(slice, json, batch);
    }
    idle.push(json);
    return batch;
  }

  private static void parse(Slice slice, JsonEvents json, Batch batch) {
    try {
      if (isItem(slice)) {
        Event event = read(slice, json);
        batch.add(slice.line(), event, event, Stamp.in(json.ownKeys()));
      }
    } catch (BadEventException bad) {
      batch.reject(slice.line(), bad);
    }
  }

  /** Whether it is more than a blank line or a comment. */
  static boolean isItem(Slice slice) {
    return slice.tooLarge()
        || (unpadded(slice) > 0 && !beginsComment(slice.bytes()[slice.offset()]));
  }

  static Event read(Slice slice, JsonEvents json) {
    if (slice.tooLarge()) {
      throw EventLimits.recordTooLarge();
    }
    return json.read(slice.bytes(), slice.offset(), unpadded(slice));
  }

  private static int unpadded(Slice slice) {
    int length = slice.length();
    while (length > 0 && isPadding(slice.bytes()[slice.offset() + length - 1])) {
      length--;
    }
    return length;
  }

  /** Files kept by hand have lines that begin with # or // between their events. */
  static boolean beginsComment(int first) {
    return first == '#' || first == '/';
  }

  /** Lines copied out of an array keep their commas. */
  private static boolean isPadding(byte last) {
    return last == ' ' || last == '\t' || last == ',';
  }
}
