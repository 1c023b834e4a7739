package dev.laurel.log.interpreter;

import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.log.command.Commands;
import dev.laurel.log.kafka.PartitionReader;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;

/** What {@link LoggedEvents} gives, from a log in memory that has no imports. */
public final class SimulatedRows implements Rows {
  private List<Row> left = new ArrayList<>();

  public SimulatedRows(Topics topics, Commands commands, PartitionReader log) {
    for (int at = 0; at < commands.deploy().partitions(); at++) {
      var rows = new PartitionRows(topics, sequence -> commands, at, new Position(), id -> null);
      log.read(at, 0, Long.MAX_VALUE, record -> rows.read(record, left::add));
    }
  }

  @Override
  public List<Row> next() {
    List<Row> all = left;
    left = List.of();
    return all;
  }

  @Override
  public boolean ready() {
    return true;
  }

  @Override
  public void close() {}
}
