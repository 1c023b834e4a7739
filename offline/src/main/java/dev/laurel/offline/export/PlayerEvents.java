package dev.laurel.offline.export;

import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.RowSchema;
import dev.laurel.formats.row.Stamp;
import dev.laurel.log.interpreter.LoggedEvents;
import dev.laurel.offline.replay.Admitter;
import dev.laurel.offline.replay.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one player's export.
 *
 * @param withVoid whether it also has the events that a void or a ban keeps from counting, with
 *     that command's number in a last column
 */
public record PlayerEvents(EventShape shape, boolean withVoid) implements RowSchema<Row> {
  /** The log must be narrowed to the player. */
  public void forEach(LoggedEvents log, LeftOut leftOut, Consumer<Row> visitor) {
    try (var admitter = new Admitter(Resources.ofThisProcess())) {
      for (List<Row> rows = log.next(); !rows.isEmpty(); rows = log.next()) {
        for (Row row : rows) {
          if (withVoid ? leftOut.admitsEvenIfVoid(admitter, row) : leftOut.admits(admitter, row)) {
            visitor.accept(row);
          }
        }
      }
    }
  }

  @Override
  public String name() {
    return shape.name();
  }

  @Override
  public List<Field> fields() {
    var fields = new ArrayList<>(shape.fields());
    if (withVoid) {
      fields.add(Field.of(Stamp.VOIDED_BY, Field.CellType.WHOLE).in(Stamp.GROUP));
    }
    return fields;
  }

  @Override
  public @Nullable Object[] cells(Row row) {
    @Nullable Object[] cells = shape.cells((Row.Good) row.sent());
    if (!withVoid) {
      return cells;
    }
    @Nullable Object[] marked = Arrays.copyOf(cells, cells.length + 1);
    if (row instanceof Row.Voided voided && voided.correction() != null) {
      marked[cells.length] = voided.correction().longValue();
    }
    return marked;
  }
}
