package dev.laurel.cli.options;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --order}, for a command that folds or sends files. */
public final class OrderOption {
  private enum Order {
    FILE,
    TIME
  }

  @Option(
      names = "--order",
      paramLabel = "ORDER",
      description =
          "file to keep the rows' order, or time to sort them all. Default: time, but an export"
              + " and a stream keep theirs.")
  private @Nullable Order order;

  /** Whether exports and streams are to be sorted too. */
  public boolean byTime() {
    return order == Order.TIME;
  }

  boolean sortsFiles() {
    return order != Order.FILE;
  }
}
