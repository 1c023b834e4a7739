package dev.laurel.cli.options;

import picocli.CommandLine.Option;

/** {@code --order}, for a command that folds files. */
public final class OrderOption {
  private enum Order {
    FILE,
    TIME
  }

  @Option(
      names = "--order",
      paramLabel = "ORDER",
      description = "file (the default), or time to sort the events of all the files first.")
  private Order order = Order.FILE;

  public boolean byTime() {
    return order == Order.TIME;
  }
}
