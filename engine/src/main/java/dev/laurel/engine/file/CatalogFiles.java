package dev.laurel.engine.file;

import dev.laurel.engine.catalog.CatalogFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the text of a catalog, and of the scenarios beside it. */
public final class CatalogFiles {
  // Tens of thousands of achievements; anything larger is some other file.
  private static final int LARGEST = 16 << 20;
  private static final Pattern CATALOG_NAME = Pattern.compile("(?i)[^.].*\\.(ya?ml|json)");
  private static final Pattern SCENARIOS_NAME = Pattern.compile("(?i).*\\.test\\.(ya?ml|json)");
  private static final Pattern SCHEMA_NAME = Pattern.compile("(?i)(.*\\.)?schema\\.json");

  private CatalogFiles() {}

  /**
   * The file or, for a folder, the YAML and JSON files directly in it, in name order, other than
   * scenarios and schemas. The pictures that they name follow them.
   *
   * @throws BadFileException if there is none, or one cannot be read
   */
  public static List<CatalogFile> read(Path path) {
    var files = new ArrayList<>(fileOrFolder(path, file -> !isScenarios(file)));
    files.addAll(IconFiles.read(folderOf(path), files));
    return List.copyOf(files);
  }

  private static Path folderOf(Path catalog) {
    return Files.isDirectory(catalog) ? catalog : catalog.resolveSibling("");
  }

  /** The file or, for a folder, all the YAML and JSON files directly in it, other than schemas. */
  public static List<CatalogFile> scenarios(Path path) {
    return fileOrFolder(path, file -> true);
  }

  /** The files named {@code *.test.yaml} in a catalog's folder, then those in its {@code tests}. */
  public static List<CatalogFile> scenariosBeside(Path catalog) {
    Path folder = folderOf(catalog);
    var files = new ArrayList<>(list(folder, CatalogFiles::isScenarios));
    if (Files.isDirectory(folder.resolve("tests"))) {
      files.addAll(list(folder.resolve("tests"), file -> true));
    }
    return files;
  }

  public static boolean isScenarios(Path file) {
    return isNamed(SCENARIOS_NAME, file);
  }

  private static List<CatalogFile> fileOrFolder(Path path, Predicate<Path> wanted) {
    List<CatalogFile> files = Files.isDirectory(path) ? list(path, wanted) : List.of(readOne(path));
    if (files.isEmpty()) {
      throw new BadFileException(
          path.toString(), "The folder has no .yaml, .yml or .json file to read.");
    }
    return files;
  }

  private static List<CatalogFile> list(Path folder, Predicate<Path> wanted) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> isNamed(CATALOG_NAME, entry) && !isNamed(SCHEMA_NAME, entry))
          .filter(entry -> wanted.test(entry) && !Files.isDirectory(entry))
          .sorted()
          .map(CatalogFiles::readOne)
          .toList();
    } catch (IOException failure) {
      throw new BadFileException(folder.toString(), failure);
    }
  }

  private static boolean isNamed(Pattern name, Path file) {
    return name.matcher(String.valueOf(file.getFileName())).matches();
  }

  private static CatalogFile readOne(Path path) {
    return new CatalogFile(path.toString(), TextFile.read(path, LARGEST, "a catalog"));
  }
}
