package dev.laurel.cli;

import dev.laurel.admin.Meter;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears once there is progress to show, and whose total may change. */
final class Metered implements Meter, AutoCloseable {
  private final Terminal terminal;
  private final String task;
  private @Nullable Progress bar;

  Metered(Terminal terminal, String task) {
    this.terminal = terminal;
    this.task = task;
  }

  @Override
  public void reached(long done, long total) {
    if (bar == null) {
      bar = Progress.of(terminal, task, total);
    }
    bar.stepTo(done, total);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
