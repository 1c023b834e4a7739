package dev.laurel.limits;

import static dev.laurel.limits.Edge.list;
import static dev.laurel.limits.Edge.refuseIf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.FileFormat;
import dev.laurel.formats.RowWriter;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.parquet.RowGroupWriter;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.offline.draft.LogShape;
import dev.laurel.offline.export.EventShape;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.parquet.schema.MessageTypeParser;

class FileLimitsIT {
  private static final ReadingRules RULES =
      new ReadingRules(Layout.TOPIC.with(new Times(GameClock.UTC, null, null)), Map.of(), null);
  private static final String HEADER = "player,type,time,note\n";
  private static final String ROW = "ann,e,1800000000,";
  private static final String OBJECT = "{\"player\":\"ann\",\"type\":\"e\",\"time\":1800000000";
  private static final String COLUMNS =
      "required binary player; required binary type; required int64 time;";

  private static EventFiles open(InputStream file) {
    return new EventFiles(List.of(Input.of("in", file)), RULES);
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static List<Row> rows(InputStream file) {
    var all = new ArrayList<Row>();
    try (EventFiles files = open(file)) {
      for (List<Row> rows = files.next(); !rows.isEmpty(); rows = files.next()) {
        all.addAll(rows);
      }
    }
    return all;
  }

  /** Whatever becomes of the first row, the last counts. */
  private static void readFirst(List<Row> rows) {
    assertThat(rows.get(rows.size() - 1)).isInstanceOf(Row.Good.class);
    refuseIf(rows.get(0) instanceof Row.Bad, rows.get(0));
  }

  /** Far above is twice the heap. */
  @Limit("a line, or an item of a JSON array")
  void line(Edge edge) throws Exception {
    Edge huge = edge.upTo(1 << 30);
    String next = "\n" + OBJECT + "}\n";
    huge.refuses("1 MiB", n -> padded(HEADER + ROW, n - ROW.length(), "\n" + ROW + "\n"));
    huge.refuses("1 MiB", n -> padded(OBJECT, n - OBJECT.length() - 1, "}" + next));
    edge.refuses("1 MiB", n -> padded("[" + OBJECT, n - OBJECT.length() - 1, "}," + next + "]"));
  }

  private static void padded(String before, int spaces, String after) {
    byte[] many = " ".repeat(1 << 16).getBytes(UTF_8);
    var parts = new ArrayList<>(List.of(stream(before)));
    Stream.generate(() -> new ByteArrayInputStream(many))
        .limit(spaces / many.length)
        .forEach(parts::add);
    parts.add(stream(" ".repeat(spaces % many.length) + after));
    readFirst(rows(new SequenceInputStream(Collections.enumeration(parts))));
  }

  @Limit("line breaks in a row of a table")
  void linesInARow(Edge edge) throws Exception {
    edge.refuses(
        "never closed",
        n -> readFirst(rows(stream(HEADER + ROW + "\"a" + "\n".repeat(n) + "z\"\n" + ROW + "\n"))));
  }

  @Limit("lines of titles above a header")
  void titles(Edge edge) throws Exception {
    edge.refuses(
        "No header", n -> readFirst(rows(stream("Title\n".repeat(n) + HEADER + ROW + "\n"))));
  }

  /** Nulls are no attributes, so nothing else stops this row. */
  @Limit("a row of Avro or Parquet, unpacked")
  void unpackedRow(Edge edge) throws Exception {
    edge.within(100).upTo(30_000_000).refuses("4 MiB", n -> readFirst(rows(avro(n / 8))));
  }

  @Limit("a row of Avro or Parquet, unpacked")
  void unpackedRowOfParquet(Edge edge) throws Exception {
    String word = "x".repeat(10_000 - 8);
    edge.within(10_000)
        .upTo(40_000_000)
        .refuses(
            "4 MiB",
            n -> {
              // Below this limit it is past that of the attributes.
              Row first = rows(parquet(Collections.nCopies(n / 10_000, word))).get(0);
              refuseIf(!first.toString().contains("262,144"), first);
            });
  }

  @Limit("values in such a row")
  void valuesInARow(Edge edge) throws Exception {
    edge.within(10).upTo(2_000_000_000).refuses("4 million values", n -> readLast(rows(avro(n))));
    edge.within(10)
        .upTo(8_000_000)
        .refuses("4 million values", n -> readLast(rows(parquet(Collections.nCopies(n, "x")))));
  }

  private static void readLast(List<Row> rows) {
    refuseIf(rows.get(rows.size() - 1) instanceof Row.Bad, rows);
  }

  /** A row with so many nulls, which take no bytes, and then one with none. */
  private static InputStream avro(int nulls) throws IOException {
    Schema schema =
        SchemaBuilder.record("R")
            .fields()
            .requiredString("player")
            .requiredString("type")
            .requiredLong("time")
            .name("gaps")
            .type(Schema.createArray(Schema.create(Schema.Type.NULL)))
            .noDefault()
            .endRecord();
    var file = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<>(new GenericDatumWriter<>()).create(schema, file)) {
      for (int count : new int[] {nulls, 1}) {
        var row = new ByteArrayOutputStream();
        Encoder out = EncoderFactory.get().directBinaryEncoder(row, null);
        out.writeString("ann");
        out.writeString("e");
        out.writeLong(Games.NOW);
        out.writeLong(count);
        out.writeLong(0);
        writer.appendEncoded(ByteBuffer.wrap(row.toByteArray()));
      }
    }
    return new ByteArrayInputStream(file.toByteArray());
  }

  private static InputStream parquet(List<String> words) throws IOException {
    return parquet(
        "optional group words (LIST) { repeated group list { required binary element (STRING); } }",
        words);
  }

  /** Two rows, the first with this value, if any, in its fourth column. */
  private static InputStream parquet(String moreColumns, Object value) throws IOException {
    var file = new ByteArrayOutputStream();
    var schema = MessageTypeParser.parseMessageType("message R {" + COLUMNS + moreColumns + "}");
    var writer = new RowGroupWriter(schema, file);
    for (int row = 0; row < 2; row++) {
      writer.set(0, "ann");
      writer.set(1, "e");
      writer.set(2, Games.NOW);
      if (row == 0 && value != null) {
        writer.set(3, value);
      }
      writer.endRow();
    }
    writer.finish(Map.of());
    return new ByteArrayInputStream(file.toByteArray());
  }

  @Limit("columns of Parquet")
  void columns(Edge edge) throws Exception {
    edge.upTo(10_000)
        .refuses(
            "more than 2,000",
            n ->
                readFirst(
                    rows(
                        parquet(
                            list(n - 3, i -> "optional int64 c" + i + ";").replace(",", ""),
                            null))));
  }

  /** Well before this limit, a column's rows are too deep for an event. */
  @Limit("nesting of a Parquet column")
  void columnDepth(Edge edge) throws Exception {
    edge.upTo(500)
        .refuses(
            "64 deep",
            n -> {
              String column =
                  "required group g {".repeat(n - 1) + "optional int64 c;" + "}".repeat(n - 1);
              assertThat(rows(parquet(column, null))).hasSize(2);
            });
  }

  @Limit("event types for `init`")
  void typesOfADraft(Edge edge) throws Exception {
    edge.refuses(
        "2,000 event types", n -> shape(list(n, i -> OBJECT.replace("\"e\"", "" + i) + "}\n")));
  }

  @Limit("attributes for `init`")
  void attributesOfADraft(Edge edge) throws Exception {
    edge.upTo(200_000)
        .refuses(
            "50,000 attributes",
            n ->
                shape(
                    list(
                        n,
                        i ->
                            OBJECT.replace("\"e\"", "" + i / 100) + ",\"a" + i % 100 + "\":1}\n")));
  }

  private static void shape(String objects) {
    var shape =
        new LogShape(
            declared -> open(stream("[" + objects + "]")),
            Set.of("id", "player", "type", "time")::contains,
            bad -> refuseIf(true, bad));
    assertThat(shape.counts()).isNotEmpty();
  }

  @Limit("attribute columns of an export")
  void exportColumns(Edge edge) throws Exception {
    edge.upTo(5_000)
        .refuses(
            "left out",
            n -> {
              String yaml =
                  "{game: g, events: {e: {%s}}, achievements: {}}"
                      .formatted(list(n, i -> "c" + i + ": int"));
              var shape =
                  new EventShape(Catalog.outline(Games.file(yaml)).events(), FileFormat.CSV);
              var table = new ByteArrayOutputStream();
              new RowWriter<>(FileFormat.CSV, shape, table).finish();
              long columns =
                  Stream.of(table.toString(UTF_8).split(","))
                      .filter(name -> name.matches(".*c\\d+"))
                      .count();
              refuseIf(columns < n, "left out");
            });
  }
}
