package dev.laurel.cli.terminal;

import dev.laurel.admin.ProgressListener;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears once there is progress to show, and whose total may change. */
public final class Metered implements ProgressListener, AutoCloseable {
  private final Terminal terminal;
  private final String task;
  private @Nullable TerminalProgress bar;

  public Metered(Terminal terminal, String task) {
    this.terminal = terminal;
    this.task = task;
  }

  @Override
  public void reached(long done, long total) {
    if (bar == null) {
      bar = TerminalProgress.of(terminal, task, total);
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
