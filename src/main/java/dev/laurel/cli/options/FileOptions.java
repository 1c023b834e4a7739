package dev.laurel.cli.options;

import static java.util.Objects.requireNonNull;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Layout;
import dev.laurel.formats.input.Folders;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.Rows;
import dev.laurel.offline.replay.ReorderWindow;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.replay.SortedByTime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The files of events that a command reads, and how. */
public final class FileOptions {
  public static final String FORMATS =
      "JSON Lines, a JSON array, CSV, TSV, Avro or Parquet, compressed or not; a folder of them; - for a stream.";

  private static final String STANDARD_INPUT = "-";

  @Parameters(paramLabel = "FILE", arity = "1..*", description = FORMATS)
  private List<String> files = new ArrayList<>();

  @Mixin private OrderOption order = new OrderOption();
  @Mixin private ReadingOptions reading = new ReadingOptions();

  private @Nullable List<Input> found;

  /** For a command that declares them itself, since it can do without. */
  public static FileOptions of(List<String> files, ReadingOptions reading, OrderOption order) {
    var options = new FileOptions();
    options.files = files;
    options.reading = reading;
    options.order = order;
    return options;
  }

  /** Each file and stream, and the files in each folder. Checks that they are there. */
  public List<Input> inputs(Terminal terminal) {
    if (Collections.frequency(files, STANDARD_INPUT) > 1) {
      throw Failure.usage("Standard input can be read only once, so give `-` only once.");
    }
    if (found == null) {
      found = files.stream().flatMap(file -> named(terminal, file).stream()).toList();
    }
    return found;
  }

  /** The stream, the file or the folder's files. */
  public static List<Input> named(Terminal terminal, String file) {
    return file.equals(STANDARD_INPUT)
        ? List.of(Input.of("stdin", terminal.in()))
        : Folders.inputsAt(Path.of(file));
  }

  /** Refuses a missing file, or options that cannot go together. */
  public void check(Terminal terminal, Catalog catalog) {
    inputs(terminal);
    reading.rules(catalog);
  }

  public boolean hasStream(Terminal terminal) {
    return !inputs(terminal).stream().allMatch(Input::isFile);
  }

  /**
   * Begins to read everything, in the order that was asked for.
   *
   * @param task names the progress bar
   */
  public FileRows open(Terminal terminal, Catalog catalog, String task) {
    return open(terminal, catalog, task, inputs(terminal), UnaryOperator.identity());
  }

  /** The same for some of the inputs. {@code asRead} gets their rows before they are sorted. */
  public FileRows open(
      Terminal terminal,
      Catalog catalog,
      String task,
      List<Input> inputs,
      UnaryOperator<Rows> asRead) {
    Map<Boolean, List<Input>> bySorting =
        inputs.stream()
            .collect(
                Collectors.partitioningBy(
                    input -> order.byTime() || (order.sortsFiles() && input.isFile())));
    var sorted =
        new FileRows.Stretch(
            requireNonNull(bySorting.get(true)),
            rows ->
                new SortedByTime(asRead.apply(rows), order.byTime(), Resources.ofThisProcess()));
    var asTheyAre = new FileRows.Stretch(requireNonNull(bySorting.get(false)), asRead);
    return new FileRows(terminal, task, reading.rules(catalog), List.of(sorted, asTheyAre));
  }

  /** Whether all is to be sorted, and can be read again if {@link #openNearlySorted} fails. */
  public boolean mayBeNearlySorted(Terminal terminal) {
    return order.sortsFiles() && !hasStream(terminal);
  }

  /** Cheaper than {@link #open}, but its rows may end in {@link ReorderWindow.TooUnsorted}. */
  public FileRows openNearlySorted(Terminal terminal, Catalog catalog, String task) {
    var all =
        new FileRows.Stretch(
            inputs(terminal),
            rows -> new ReorderWindow(rows, order.byTime(), Resources.ofThisProcess()));
    return new FileRows(terminal, task, reading.rules(catalog), List.of(all));
  }

  public Layout layout(Catalog catalog) {
    return reading.rules(catalog).layout();
  }
}
