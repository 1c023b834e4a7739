package dev.laurel.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.AttributeType.Scalar;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/** All the rows that were read from something, for a game about races. */
record Reading(List<Row> rows) {
  static final Layout LAYOUT = Layout.TOPIC.with(new Times(GameClock.UTC, null, null));
  static final Map<String, List<Declaration>> DECLARED =
      Map.of(
          "race",
          List.of(
              declare("track_name", Scalar.STRING, false),
              declare("km", Scalar.DOUBLE, false),
              declare("coins", Scalar.INT, false),
              declare("won", Scalar.BOOL, false),
              declare("rivals", Scalar.STRING, true),
              declare("laps", Scalar.INT, true)));
  static final ReadingRules RULES = new ReadingRules(LAYOUT, DECLARED, null);

  static ReadingRules mapping(String player, String time, String everyType) {
    return new ReadingRules(
        new Layout("id", player, "type", time, everyType, Set.of("NA"), LAYOUT.times()),
        DECLARED,
        null);
  }

  static Reading ofStream(String text) {
    return ofStream(text.getBytes(UTF_8), RULES);
  }

  static Reading ofStream(byte[] bytes, ReadingRules rules) {
    return of(rules, Input.of("in", new ByteArrayInputStream(bytes)));
  }

  static Reading ofFile(Path file, String text) {
    try {
      return of(RULES, Input.of(Files.writeString(file, text)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static Reading of(ReadingRules rules, Input... inputs) {
    var all = new ArrayList<Row>();
    try (var files = new EventFiles(List.of(inputs), rules)) {
      for (List<Row> rows = files.next(); !rows.isEmpty(); rows = files.next()) {
        all.addAll(rows);
      }
    }
    return new Reading(all);
  }

  static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  List<Event> events() {
    return rows.stream()
        .filter(Row.Good.class::isInstance)
        .map(row -> ((Row.Good) row).event())
        .toList();
  }

  List<String> ids() {
    return events().stream().map(Event::id).toList();
  }

  List<Object> values(String attribute) {
    return events().stream().map(event -> event.attributes().get(attribute)).toList();
  }

  /** Each as "line: detail". */
  List<String> problems() {
    return rows.stream()
        .filter(Row.Bad.class::isInstance)
        .map(row -> row.line() + ": " + ((Row.Bad) row).problem().detail())
        .toList();
  }

  private static Declaration declare(String name, Scalar scalar, boolean list) {
    return new Declaration(name, new AttributeType(scalar, list), name, null);
  }
}
