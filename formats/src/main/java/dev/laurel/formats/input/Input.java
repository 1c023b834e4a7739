package dev.laurel.formats.input;

import dev.laurel.engine.file.BadFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * A file or a stream to read events from.
 *
 * @param file null for a stream
 * @param size in bytes, or -1 for a stream
 */
public record Input(String name, @Nullable Path file, long size, Opener opener) {
  /** Opens it at its start. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /**
   * A file, or a named pipe.
   *
   * @throws BadFileException if it is not there to be read
   */
  public static Input of(Path path) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (file.isDirectory()) {
        throw new BadFileException(path.toString(), "It is a folder. Name the files in it.");
      }
      if (!Files.isReadable(path)) {
        throw new AccessDeniedException(path.toString());
      }
      long size = file.isRegularFile() ? file.size() : -1;
      return new Input(
          path.toString(), size < 0 ? null : path, size, () -> Files.newInputStream(path));
    } catch (IOException failure) {
      throw new BadFileException(path.toString(), failure);
    }
  }

  public static Input of(String name, InputStream stream) {
    return new Input(name, null, -1, () -> stream);
  }

  /** A file can be read a second time; a stream cannot. */
  public boolean isFile() {
    return size >= 0;
  }

  public InputStream open() throws IOException {
    return opener.open();
  }
}
