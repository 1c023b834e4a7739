package dev.laurel.cli;

import dev.laurel.admin.Rejected;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.history.log.AvroForms;
import dev.laurel.output.Column;
import dev.laurel.output.Columns;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.Reject;
import dev.laurel.schemas.RejectSerde;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.UnlockSerde;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of a game's outgoing topics, and how {@code tail} reads and prints its records. */
record Feed<T>(String topic, Function<byte[], T> decoder, List<Column<T>> columns) {
  record Published(Unlock unlock, Source source) {}

  static Feed<Published> unlocks(Topics topics) {
    var serde = new UnlockSerde();
    var columns = new ArrayList<Column<Published>>();
    Columns.unlock().forEach(column -> columns.add(column.from(Published::unlock)));
    columns.add(Column.detail("source", Published::source));
    return new Feed<>(
        topics.unlocks(),
        bytes -> {
          var unlock = serde.decode(bytes);
          return new Published(AvroForms.fromAvro(unlock), unlock.getSource());
        },
        columns);
  }

  static Feed<Notice> notices(Topics topics) {
    var serde = new NoticeSerde();
    return new Feed<>(
        topics.notices(), bytes -> AvroForms.fromAvro(serde.decode(bytes)), Columns.notice());
  }

  static Feed<Reject> rejects(Topics topics) {
    return new Feed<>(
        topics.rejects(),
        new RejectSerde()::decode,
        List.of(
            Column.of("receipt", Reject::getReceipt),
            Column.of("player", Reject::getPlayer),
            Column.of("event", Reject::getEvent),
            Column.detail("type", Reject::getType),
            Column.of("reason", Reject::getReason),
            Column.of("counted", Reject::getCounted),
            Column.of("detail", Reject::getDetail),
            Column.detail("partition", Reject::getPartition),
            Column.detail("offset", Reject::getOffset),
            Column.detail("size", Reject::getSize),
            Column.detail("original", reject -> Rejected.readable(reject.getOriginal()))));
  }

  /** The column of this name, if the records have one. */
  @Nullable Column<T> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findAny().orElse(null);
  }
}
