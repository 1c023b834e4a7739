package dev.laurel.cli.terminal;

import dev.laurel.output.Format;
import dev.laurel.output.OutputColumn;
import dev.laurel.output.Printer;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --format}, for a command that prints records. */
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), or jsonl or csv with every field.")
  private Format format = Format.TABLE;

  /** For a command whose own option has more formats. */
  public static FormatOption of(Format format) {
    var option = new FormatOption();
    option.format = format;
    return option;
  }

  public boolean isTable() {
    return format == Format.TABLE;
  }

  public <T> Printer<T> printer(Terminal terminal, List<OutputColumn<T>> columns) {
    return new Printer<>(format, columns, terminal.out());
  }
}
