package dev.laurel.cli.options;

import dev.laurel.cli.terminal.Terminal;
import dev.laurel.cli.terminal.TerminalProgress;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.offline.replay.LogNotes;
import dev.laurel.offline.replay.SortedByTime;
import dev.laurel.output.TerminalText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a command's files in the order that it folds them, with a progress bar. */
public final class FileRows implements Rows {
  /** Files that are read together, and what puts their rows in order. */
  record Stretch(List<Input> inputs, UnaryOperator<Rows> ordering) {}

  private final Terminal terminal;
  private final String task;
  private final ReadingRules rules;
  private final Deque<Stretch> unread;
  private final LogNotes notes;
  private final List<EventFiles> opened = new ArrayList<>();
  private @Nullable Rows current;
  private TerminalProgress bar;
  private boolean barCountsRows;

  FileRows(Terminal terminal, String task, ReadingRules rules, List<Stretch> stretches) {
    this.terminal = terminal;
    this.task = task;
    this.rules = rules;
    unread = new ArrayDeque<>(stretches);
    unread.removeIf(stretch -> stretch.inputs().isEmpty());
    notes = new LogNotes(rules.declared());
    bar = TerminalProgress.none();
    openNext();
  }

  private void openNext() {
    close();
    Stretch next = unread.poll();
    if (next != null) {
      var files = new EventFiles(next.inputs(), rules);
      opened.add(files);
      bar = TerminalProgress.ofBytes(terminal, "Reading", files.size());
      barCountsRows = false;
      current = next.ordering().apply(files.watchedBy(rows -> bar.stepTo(files.position())));
    }
  }

  @Override
  public List<Row> next() {
    while (current != null) {
      List<Row> rows = current.next();
      if (!rows.isEmpty()) {
        showSorted(rows.size());
        notes.see(rows);
        return rows;
      }
      openNext();
    }
    return List.of();
  }

  private void showSorted(int rows) {
    if (!barCountsRows && current instanceof SortedByTime sorted && sorted.size() > 0) {
      bar.close();
      bar = TerminalProgress.of(terminal, task, sorted.size());
      barCountsRows = true;
    }
    bar.stepBy(barCountsRows ? rows : 0);
  }

  /** Never where a stream follows, since the next call may be the one that turns to it. */
  @Override
  public boolean ready() {
    return current == null || (unread.isEmpty() && current.ready());
  }

  /** For the summary, after the last row: ready to print. */
  public List<String> notes() {
    Stream<String> zone =
        opened.stream().map(EventFiles::zoneDoubt).filter(Objects::nonNull).limit(1);
    return Stream.concat(notes.lines().stream(), zone).map(TerminalText::inert).toList();
  }

  @Override
  public void close() {
    bar.close();
    bar = TerminalProgress.none();
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
