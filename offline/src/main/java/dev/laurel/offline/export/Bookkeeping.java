package dev.laurel.offline.export;

import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/**
 * Where an export keeps its own files: in a hidden folder beside the one that it fills. Some tools,
 * Polars among them, refuse a folder that holds any other file that is not empty.
 */
final class Bookkeeping {
  /** Begins the name of each of those files. */
  static final String OWN = ".laurel-";

  static final String LOCK = OWN + "lock";

  /** An empty file in the export's folder, which says that the hidden folder belongs to it. */
  private static final String MARKER = OWN + "kept-beside";

  private Bookkeeping() {}

  /**
   * The place for this folder, whose lock the caller holds. Files that 0.1.0 kept inside are moved.
   */
  static Path of(Path folder) throws IOException {
    Path real = folder.toRealPath();
    Path parent = real.getParent();
    Path beside = real.resolveSibling("." + real.getFileName() + ".laurel");
    Path marker = real.resolve(MARKER);
    if (!Files.exists(marker)) {
      // Beside a mounted volume, nothing would last as long as the volume does.
      if (parent == null
          || !Files.isWritable(parent)
          || !Files.getFileStore(parent).equals(Files.getFileStore(real))) {
        return real;
      }
      // What is there was that of an earlier folder of this name.
      Utils.delete(beside.toFile());
      Files.createDirectory(beside);
      Files.createFile(marker);
    } else if (!Files.isDirectory(beside)) {
      throw LaurelException.invalid(
          "%s has lost %s, which says what it has been given. Move that along with it, or export to a new folder."
              .formatted(folder, beside));
    }
    try (Stream<Path> inside = Files.list(real)) {
      for (Path file : inside.toList()) {
        String name = file.getFileName().toString();
        if (name.startsWith(OWN) && !name.equals(LOCK) && !name.equals(MARKER)) {
          Files.move(file, beside.resolve(name));
        }
      }
    }
    return beside;
  }
}
