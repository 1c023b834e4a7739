package dev.laurel.http.ingest;

import dev.laurel.engine.event.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a request's items.
 *
 * @param stored how many are in the log, resends included
 * @param refused every item that is not
 * @param warnings the first problems of events that are stored, and count in spite of them
 */
public record Ingested(int stored, List<Item> refused, List<Item> warnings) {
  /**
   * An item with a problem.
   *
   * @param index its place among the items, from 0
   * @param line where it begins, from 1
   * @param id null unless the item could be read as an event
   */
  public record Item(int index, long line, @Nullable String id, Reason reason, String detail) {}
}
