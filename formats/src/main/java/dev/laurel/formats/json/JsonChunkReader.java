package dev.laurel.formats.json;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.engine.event.Layout;
import dev.laurel.formats.input.RawRecord;
import dev.laurel.formats.input.RecordSplitter;
import dev.laurel.formats.row.ChunkReader;
import dev.laurel.formats.row.RowBatch;
import dev.laurel.formats.row.Stamp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON Lines, or a JSON array. */
public final class JsonChunkReader implements ChunkReader {
  private final String file;
  private final RecordSplitter splitter;
  private final Layout layout;
  // Parsers not in use. They are kept because each has cached the keys that it has seen.
  private final Deque<JsonEvents> idle = new ConcurrentLinkedDeque<>();

  public JsonChunkReader(String file, RecordSplitter splitter, Layout layout) {
    this.file = file;
    this.splitter = splitter;
    this.layout = layout;
  }

  @Override
  public @Nullable Supplier<RowBatch> next() throws IOException {
    var records = new ArrayList<RawRecord>();
    for (RawRecord record = splitter.take(); record != null; ) {
      records.add(record);
      record = records.size() < MOST_ROWS ? splitter.poll() : null;
    }
    return records.isEmpty() ? null : () -> parse(records);
  }

  @Override
  public long line() {
    return splitter.line();
  }

  private RowBatch parse(List<RawRecord> records) {
    var batch = new RowBatch(file, layout, records.size());
    JsonEvents json = Objects.requireNonNullElseGet(idle.poll(), () -> new JsonEvents(layout));
    for (RawRecord record : records) {
      parse(record, json, batch);
    }
    batch.readBy(json.draft());
    idle.push(json);
    return batch;
  }

  private static void parse(RawRecord record, JsonEvents json, RowBatch batch) {
    try {
      if (isItem(record)) {
        Event event = read(record, json);
        batch.add(record.line(), json.draft(), event, Stamp.in(json.exportKeys()));
      }
    } catch (BadEventException bad) {
      batch.reject(record.line(), bad);
    }
  }

  /** Whether it is more than a blank line or a comment. */
  static boolean isItem(RawRecord record) {
    return record.tooLarge()
        || (unpadded(record) > 0 && !beginsComment(record.bytes()[record.offset()]));
  }

  static Event read(RawRecord record, JsonEvents json) {
    if (record.tooLarge()) {
      throw EventLimits.recordTooLarge();
    }
    return json.read(record.bytes(), record.offset(), unpadded(record));
  }

  private static int unpadded(RawRecord record) {
    int length = record.length();
    while (length > 0 && isPadding(record.bytes()[record.offset() + length - 1])) {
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
