package dev.laurel.offline.export;

import dev.laurel.formats.row.RowSchema;
import dev.laurel.log.interpreter.Position;
import dev.laurel.offline.export.ExportSource.Item;
import dev.laurel.offline.export.Manifest.Part;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings a folder up to the log. New rows go to new files. A file whose rows the log would now give
 * otherwise, since a player was erased or an import has ended, is written again.
 */
public final class FolderExport<T> {
  /** How many rows a kill can cost the next run. */
  public static final long ROWS_IN_A_FILE = 1_000_000;

  /**
   * What a run did.
   *
   * @param unchecked whether there are earlier files that the log no longer suffices to check
   */
  public record Report(long rows, int added, int rewritten, boolean unchecked) {}

  private final ExportFolder folder;
  private final RowSchema<T> shape;
  private final long rowsInAFile;

  /** The earlier runs' parts, by partition and then by where they end. */
  private final Map<Integer, NavigableMap<Long, Part>> earlier = new HashMap<>();

  private final Map<Part, Long> digests = new HashMap<>();
  private final Map<Integer, Long> ends = new HashMap<>();
  private final Set<Part> stale = new LinkedHashSet<>();
  private @Nullable PartWriter<T> open;
  private long rows;
  private int added;

  public FolderExport(ExportFolder folder, RowSchema<T> shape, long rowsInAFile) {
    this.folder = folder;
    this.shape = shape;
    this.rowsInAFile = rowsInAFile;
    for (Part part : folder.parts()) {
      earlier.computeIfAbsent(part.partition(), any -> new TreeMap<>()).put(part.to(), part);
      digests.put(part, 0L);
      ends.put(part.partition(), part.to());
    }
  }

  /**
   * Reads what is new in the log or, if earlier rows may have changed, all of it and then again.
   */
  public Report run(Supplier<ExportSource<T>> log) throws IOException {
    try (ExportCheckpoint resumption = folder.resumption()) {
      boolean whole;
      List<Position> positions;
      try (ExportSource<T> source = log.get()) {
        if (resumption.resume(folder.parts(), source::resume)) {
          digests.clear();
        }
        source.rememberIn(resumption.identities());
        source.drainTo(this::addOrCheck);
        finishNew();
        whole = source.isWhole();
        positions = source.finish();
      }
      digests.forEach(
          (part, digest) -> {
            if (whole && digest != part.digest() && folder.shows(part)) {
              stale.add(part);
            }
          });
      int rewritten = stale.size();
      if (rewritten > 0) {
        rewrite(log);
      }
      resumption.keep(folder.parts(), positions);
      return new Report(rows, added, rewritten, !whole && !digests.isEmpty());
    } finally {
      if (open != null) {
        open.close();
      }
    }
  }

  private @Nullable Part earlierPartOf(Item<T> item) {
    NavigableMap<Long, Part> parts = earlier.get(item.partition());
    Map.Entry<Long, Part> found = parts == null ? null : parts.higherEntry(item.offset());
    return found == null ? null : found.getValue();
  }

  private void addOrCheck(Item<T> item) throws IOException {
    Part old = earlierPartOf(item);
    if (old != null) {
      digests.compute(old, (same, digest) -> Part.digest(digest, item));
      return;
    }
    if (open != null
        && (open.begun().partition() != item.partition() || open.rows() == rowsInAFile)) {
      finishNew();
    }
    if (open == null) {
      long from = ends.getOrDefault(item.partition(), 0L);
      var part = new Part(item.partition(), from, from, 0);
      open = new PartWriter<>(part, folder.draft(part), folder.format(), shape);
    }
    open.write(item);
  }

  private void finishNew() throws IOException {
    if (open != null) {
      Part part = open.finish();
      folder.add(part);
      ends.put(part.partition(), part.to());
      rows += open.rows();
      added++;
      open = null;
    }
  }

  private void rewrite(Supplier<ExportSource<T>> log) throws IOException {
    try (ExportSource<T> source = log.get()) {
      source.drainTo(this::rewrite);
    }
    turnTo(null);
    // These have no row left.
    for (Part part : Set.copyOf(stale)) {
      turnTo(part);
      turnTo(null);
    }
  }

  private void rewrite(Item<T> item) throws IOException {
    Part part = earlierPartOf(item);
    if (open == null || !open.begun().equals(part)) {
      turnTo(part);
    }
    if (open != null) {
      open.write(item);
    }
  }

  private void turnTo(@Nullable Part part) throws IOException {
    if (open != null) {
      folder.replace(open.begun(), open.finish());
      open = null;
    }
    if (part != null && stale.remove(part)) {
      open = new PartWriter<>(part, folder.replacement(), folder.format(), shape);
    }
  }
}
