package dev.laurel.formats.row;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A source of rows, in order. For one thread. */
public interface Rows extends AutoCloseable {
  /**
   * The next rows, as soon as there are any, or none at the end.
   *
   * @throws dev.laurel.engine.file.BadFileException if a file cannot be read at all
   */
  List<Row> next();

  /**
   * False when {@link #next} would wait for a stream, which is the time to flush what is buffered.
   */
  boolean ready();

  @Override
  void close();

  /** The same rows, each batch shown to {@code watcher} as it is taken. */
  default Rows watchedBy(Consumer<List<Row>> watcher) {
    return takenBy(
        () -> {
          List<Row> rows = next();
          watcher.accept(rows);
          return rows;
        });
  }

  /** Each row as {@code change} returns it. */
  default Rows map(UnaryOperator<Row> change) {
    return takenBy(() -> next().stream().map(change).toList());
  }

  /** Those of the rows that are wanted. */
  default Rows only(Predicate<Row> wanted) {
    return takenBy(
        () -> {
          for (List<Row> rows = next(); !rows.isEmpty(); rows = next()) {
            List<Row> kept = rows.stream().filter(wanted).toList();
            if (!kept.isEmpty()) {
              return kept;
            }
          }
          return List.of();
        });
  }

  private Rows takenBy(Supplier<List<Row>> next) {
    Rows source = this;
    return new Rows() {
      @Override
      public List<Row> next() {
        return next.get();
      }

      @Override
      public boolean ready() {
        return source.ready();
      }

      @Override
      public void close() {
        source.close();
      }
    };
  }
}
