package dev.laurel.engine.file;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a small text file whole: a catalog, a secret or settings. */
public final class TextFile {
  private TextFile() {}

  /**
   * The file's text, without a byte order mark.
   *
   * @param largest its limit in bytes
   * @param content what it should hold, as in "a catalog"
   * @throws BadFileException if it cannot be read, is too large or is not UTF-8
   */
  public static String read(Path file, int largest, String content) {
    String name = file.toString();
    if (Files.isDirectory(file)) {
      throw new BadFileException(name, "It is a folder. Name the file that holds " + content + ".");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(largest + 1);
      if (bytes.length > largest) {
        String limit = largest < 1 << 20 ? (largest >> 10) + " KiB" : (largest >> 20) + " MiB";
        throw new BadFileException(
            name, "It is over " + limit + ", too large for " + content + ".");
      }
      int start = Utf8.textStart(bytes, 0, bytes.length);
      return Utf8.decode(bytes, start, bytes.length - start);
    } catch (BadEventException notText) {
      throw new BadFileException(name, notText.problem().detail());
    } catch (IOException failure) {
      throw new BadFileException(name, failure);
    }
  }
}
