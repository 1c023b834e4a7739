package dev.laurel.cli.options;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Layout;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The files of events that a command reads, and how. */
public final class FileOptions {
  public static final String FORMATS =
      "JSON Lines, a JSON array, CSV, TSV or Avro, gzipped or not; - for a stream.";

  private static final String STANDARD_INPUT = "-";

  @Parameters(paramLabel = "FILE", arity = "1..*", description = FORMATS)
  private List<String> files = new ArrayList<>();

  @Mixin private ReadingOptions reading = new ReadingOptions();

  /** For a command that declares them itself, since it can do without. */
  public static FileOptions of(List<String> files, ReadingOptions reading) {
    var options = new FileOptions();
    options.files = files;
    options.reading = reading;
    return options;
  }

  /** Checks that every file is there, then begins to read. */
  public EventFiles open(Terminal terminal, Catalog catalog) {
    return open(terminal, catalog, files);
  }

  /** The regular files, which can be read again. Checks that every file is there. */
  public List<String> regularFiles() {
    List<String> named = files.stream().filter(file -> !file.equals(STANDARD_INPUT)).toList();
    named.forEach(file -> Input.of(Path.of(file)));
    return named.stream().filter(file -> Files.isRegularFile(Path.of(file))).toList();
  }

  /** Standard input and pipes. */
  public List<String> streams() {
    List<String> regular = regularFiles();
    return files.stream().filter(file -> !regular.contains(file)).toList();
  }

  /** Reads only these of the files. */
  public EventFiles open(Terminal terminal, Catalog catalog, List<String> chosen) {
    return open(terminal, catalog, chosen, reading);
  }

  /** For a command whose files are optional. */
  public static EventFiles open(
      Terminal terminal, Catalog catalog, List<String> files, ReadingOptions reading) {
    ReadingRules rules = reading.rules(catalog.clock(), catalog.events());
    if (Collections.frequency(files, STANDARD_INPUT) > 1) {
      throw Failure.usage("Standard input can be read only once, so give `-` only once.");
    }
    List<Input> inputs =
        files.stream()
            .map(
                file ->
                    file.equals(STANDARD_INPUT)
                        ? Input.of("stdin", terminal.in())
                        : Input.of(Path.of(file)))
            .toList();
    return new EventFiles(inputs, rules);
  }

  public Layout layout(Catalog catalog) {
    return reading.layout(catalog.clock());
  }
}
