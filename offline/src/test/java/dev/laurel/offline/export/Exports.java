package dev.laurel.offline.export;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.FileFormat;
import dev.laurel.formats.RowWriter;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the events of a small game, and reads them back as a replay without its catalog would. */
final class Exports {
  static final Map<String, List<Declaration>> DECLARED =
      Catalog.outline(
              List.of(
                  new CatalogFile(
                      "game.yaml",
                      """
                      game: races
                      events:
                        race:
                          track: string
                          km: double
                          coins: int
                          won: bool
                          rivals: [string]
                          laps: [int]
                          number: {type: int, from: id}
                          tyres: {type: string, from: car.tyres}
                        crash: {coins: double, won: string, other: {type: int, from: track_}}
                      achievements:
                        first: {event: race}
                      """)))
          .events();

  private Exports() {}

  static byte[] write(FileFormat format, List<Row.Good> rows) throws IOException {
    var out = new ByteArrayOutputStream();
    var writer = new RowWriter<>(format, new EventShape(DECLARED, format), out);
    rows.forEach(writer::write);
    writer.finish();
    return out.toByteArray();
  }

  static List<Row> read(byte[] file) {
    return read(List.of(Input.of("in", new ByteArrayInputStream(file))));
  }

  static List<Row> readWithCatalog(String table) {
    var in = new ByteArrayInputStream(table.getBytes(StandardCharsets.UTF_8));
    return read(List.of(Input.of("in", in)), DECLARED);
  }

  static List<Row> read(List<Input> inputs) {
    return read(inputs, Map.of());
  }

  private static List<Row> read(List<Input> inputs, Map<String, List<Declaration>> declared) {
    Layout layout = Layout.TOPIC.with(new Times(GameClock.UTC, null, null));
    var all = new ArrayList<Row>();
    try (var files = new EventFiles(inputs, new ReadingRules(layout, declared, null))) {
      for (List<Row> rows = files.next(); !rows.isEmpty(); rows = files.next()) {
        all.addAll(rows);
      }
    }
    return all;
  }

  /** What must survive: all but the file and the line. */
  static List<Object> content(List<? extends Row> rows) {
    return rows.stream()
        .<Object>map(
            row -> row instanceof Row.Good good ? List.of(good.event(), good.stamp()) : row)
        .toList();
  }
}
