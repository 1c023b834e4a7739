package dev.laurel.history.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.catalog.CatalogFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a catalog's text. */
public final class CatalogFiles {
  // Tens of thousands of achievements; anything larger is some other file.
  private static final int LARGEST = 16 << 20;
  private static final Pattern CATALOG_NAME = Pattern.compile("(?i)[^.].*\\.(ya?ml|json)");

  private CatalogFiles() {}

  /**
   * The file or, for a folder, the YAML and JSON files directly in it, in name order.
   *
   * @throws BadFileException if there is none, or one cannot be read
   */
  public static List<CatalogFile> read(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(readOne(path));
    }
    try (Stream<Path> entries = Files.list(path)) {
      List<CatalogFile> files =
          entries
              .filter(entry -> CATALOG_NAME.matcher(entry.getFileName().toString()).matches())
              .filter(entry -> !Files.isDirectory(entry))
              .sorted()
              .map(CatalogFiles::readOne)
              .toList();
      if (files.isEmpty()) {
        throw new BadFileException(path.toString(), "The folder has no .yaml, .yml or .json file.");
      }
      return files;
    } catch (IOException failure) {
      throw new BadFileException(path.toString(), failure);
    }
  }

  private static CatalogFile readOne(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new BadFileException(path.toString(), "It is over 16 MiB, too large for a catalog.");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return new CatalogFile(path.toString(), text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (IOException failure) {
      throw new BadFileException(path.toString(), failure);
    }
  }
}
