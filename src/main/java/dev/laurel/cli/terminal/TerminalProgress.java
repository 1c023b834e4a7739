package dev.laurel.cli.terminal;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on stderr. Where that is no terminal it draws nothing and costs nothing. */
public final class TerminalProgress implements AutoCloseable {
  private static final int WIDTH = 78;
  private static final int REDRAW_MILLIS = 200;

  private final @Nullable ProgressBar bar;

  private TerminalProgress(@Nullable ProgressBar bar) {
    this.bar = bar;
  }

  /** One that draws nothing. */
  public static TerminalProgress none() {
    return new TerminalProgress(null);
  }

  /** Counts events, or anything else, up to a total; -1 if that is unknown. */
  public static TerminalProgress of(Terminal terminal, String task, long total) {
    return new TerminalProgress(terminal.interactive() ? bar(terminal, task, total).build() : null);
  }

  public static TerminalProgress ofBytes(Terminal terminal, String task, long total) {
    return new TerminalProgress(
        terminal.interactive()
            ? bar(terminal, task, total).setUnit("MB", 1_000_000).build()
            : null);
  }

  private static ProgressBarBuilder bar(Terminal terminal, String task, long total) {
    return new ProgressBarBuilder()
        .setTaskName(task)
        .setInitialMax(total)
        .setStyle(ProgressBarStyle.UNICODE_BLOCK)
        .setUpdateIntervalMillis(REDRAW_MILLIS)
        .continuousUpdate()
        .setConsumer(new Line(terminal));
  }

  public void stepBy(long amount) {
    if (bar != null) {
      bar.stepBy(amount);
    }
  }

  public void stepTo(long position) {
    if (bar != null) {
      bar.stepTo(position);
    }
  }

  void stepTo(long position, long total) {
    if (bar != null) {
      bar.maxHint(total).stepTo(position);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }

  /** Leaves the cursor at the start of the bar, so whatever is printed next writes over it. */
  private record Line(Terminal terminal) implements ProgressBarConsumer {
    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public void accept(String rendered) {
      terminal.err().print(rendered + "\r");
    }

    @Override
    public void close() {
      terminal.clearBar();
    }
  }
}
