package dev.laurel.offline.export;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Store;
import dev.laurel.log.interpreter.Position;
import dev.laurel.offline.export.Manifest.Part;
import dev.laurel.offline.scratch.ScratchDatabase;
import dev.laurel.offline.scratch.ScratchException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Utils;

/**
 * Where a folder's last export stopped, and the identities of the events before that. It only
 * spares the next one the log's start, so whatever is in doubt is thrown away.
 */
final class ExportCheckpoint implements AutoCloseable {
  private static final int VERSION = 2;
  // No holder's key begins with a zero byte.
  private static final byte[] POSITIONS = {0};

  private final Path folder;
  private ScratchDatabase store;

  ExportCheckpoint(Path folder) throws IOException {
    this.folder = folder;
    try {
      store = new ScratchDatabase(folder);
    } catch (ScratchException damaged) {
      store = anew(folder);
    }
  }

  private static ScratchDatabase anew(Path folder) throws IOException {
    Utils.delete(folder.toFile());
    return new ScratchDatabase(folder);
  }

  /**
   * Offers the positions that were kept with these parts, and starts from nothing if they are not
   * taken. They are given only once, since what the store gets next lies beyond them.
   */
  boolean resume(List<Part> parts, Predicate<List<Position>> taker) throws IOException {
    byte[] kept = store.get(POSITIONS);
    store.delete(POSITIONS);
    byte[] head = head(parts).toBytes();
    if (kept != null
        && Arrays.equals(kept, 0, Math.min(kept.length, head.length), head, 0, head.length)) {
      var in = new ByteReader(Arrays.copyOfRange(kept, head.length, kept.length));
      var positions = new ArrayList<Position>();
      while (in.hasMore()) {
        positions.add(new Position(in.readSigned(), in.readFixed(), (int) in.readSigned()));
      }
      if (taker.test(positions)) {
        return true;
      }
    }
    store.close();
    store = anew(folder);
    return false;
  }

  Store identities() {
    return store;
  }

  void keep(List<Part> parts, List<Position> positions) {
    ByteWriter out = head(parts);
    positions.forEach(
        at -> out.writeSigned(at.offset()).writeFixed(at.receipt()).writeSigned(at.command()));
    store.put(POSITIONS, out.toBytes());
    store.flush();
  }

  private static ByteWriter head(List<Part> parts) {
    return new ByteWriter()
        .writeByte(VERSION)
        .writeUnsigned(parts.size())
        .writeFixed(parts.stream().mapToLong(Part::digest).sum());
  }

  @Override
  public void close() {
    store.close();
  }
}
