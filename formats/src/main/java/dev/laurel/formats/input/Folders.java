package dev.laurel.formats.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.file.BadFileException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Folders as data tools write them: parts, markers beside those, and columns in their names. */
public final class Folders {
  private static final Set<String> NO_VALUE = Set.of("", "__HIVE_DEFAULT_PARTITION__", "NULL");

  private Folders() {}

  /**
   * A file alone, or those in a folder at any depth, in name order.
   *
   * @throws BadFileException if there is none to be read
   */
  public static List<Input> inputsAt(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(Input.of(path));
    }
    var parts = new ArrayList<Path>();
    var collector =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused) {
            if (folder.endsWith("_delta_log")) {
              throw new BadFileException(
                  path.toString(),
                  "It is a Delta table, whose folder also holds deleted rows. Write its rows to plain files.");
            }
            return folder.equals(path) || !isMarker(folder)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
            if (!isMarker(file)) {
              parts.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, collector);
    } catch (IOException failure) {
      throw new BadFileException(path.toString(), failure);
    }
    if (parts.isEmpty()) {
      throw new BadFileException(path.toString(), "The folder holds no file to read.");
    }
    return parts.stream().sorted().map(Input::of).toList();
  }

  /** Such as _SUCCESS, _temporary or a checksum. */
  private static boolean isMarker(Path path) {
    String name = path.getFileName().toString();
    return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
  }

  /** The columns that folders such as {@code match=m1} give to every row of a file. */
  public static Map<String, String> columnsOf(Input input) {
    var columns = new LinkedHashMap<String, String>();
    Path file = input.file();
    // The whole path, so that a row gets the same id from whichever folder it is named.
    Path folder = file == null ? null : file.toAbsolutePath().normalize().getParent();
    for (Path part : folder == null ? List.<Path>of() : folder) {
      String[] pair = part.toString().split("=", 2);
      if (pair.length == 2 && !pair[0].isEmpty() && !NO_VALUE.contains(pair[1])) {
        columns.put(unescaped(pair[0]), unescaped(pair[1]));
      }
    }
    return columns;
  }

  private static String unescaped(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
