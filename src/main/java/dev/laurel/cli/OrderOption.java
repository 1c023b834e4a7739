package dev.laurel.cli;

import picocli.CommandLine.Option;

/** {@code --order}, for a command that folds files. */
final class OrderOption {
  private enum Order {
    FILE,
    TIME
  }

  @Option(
      names = "--order",
      paramLabel = "ORDER",
      description = "file (the default), or time to sort the events of all the files first.")
  private Order order = Order.FILE;

  boolean byTime() {
    return order == Order.TIME;
  }
}
