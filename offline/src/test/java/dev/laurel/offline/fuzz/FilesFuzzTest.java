package dev.laurel.offline.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.FormatDetector;
import dev.laurel.formats.csv.PlayerTable;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ChunkReader;
import dev.laurel.formats.row.FingerprintCounts;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.RowBatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** A format is told by its first bytes, so most of these differ only in where they set out. */
@Timeout(90)
class FilesFuzzTest {
  private static final String GOLDEN = "src/test/resources/golden/export-v1.";
  private static final ReadingRules RULES =
      new ReadingRules(
          Layout.TOPIC.with(new Times(GameClock.UTC, null, null)), Samples.CATALOG.events(), null);

  // A few bytes of Parquet can rightly hold a billion rows.
  private static final int ENOUGH_CHUNKS = 3;

  private static final String CSV =
      """
      Races in May
      id,player,type,time,km,coins,won,rivals,laps
      1,zoë,race,2026-05-01 10:00,"1,234.5",$3,TRUE,"bo; ""cy""\","[61, 59]"
      ,bo,race,5/13/2026 9:05 PM,2.5e1,(4),no,"two
      lines",7
      """;

  static Stream<byte[]> tables() {
    return Stream.concat(
        Stream.of(Samples.file(GOLDEN + "csv")),
        Samples.texts(
            CSV,
            "\uFEFFsep=;\r\nPlayer;Type;Time;km\r\nann;race;13.05.2026 10:00;1.234,5\r\n",
            "player\ttype\ttime\tkm\nann\trace\t1800000000\t12 %\nbo\trace\tMay 3, 2026\t-\n",
            "| player | type | time |\n|---|---|---|\n| ann | race | 2026-W05-1 |\n"));
  }

  @MethodSource("tables")
  @FuzzTest
  void table(byte[] bytes) {
    read(bytes);
  }

  static Stream<byte[]> jsonFiles() throws IOException {
    return Stream.concat(
        Stream.of(Samples.file(GOLDEN + "jsonl"), gzip(Samples.JSON), gzip(CSV)),
        Samples.texts(
            Samples.JSON + "\n// again\n" + Samples.JSON,
            "[\n" + Samples.JSON.replace(", ", ",\n") + ",\n" + Samples.JSON + "]"));
  }

  @MethodSource("jsonFiles")
  @FuzzTest
  void jsonAndGzip(byte[] bytes) {
    read(bytes);
  }

  static Stream<byte[]> avroFiles() throws IOException {
    var files = Stream.<byte[]>builder().add(Samples.file(GOLDEN + "avro"));
    for (String codec : List.of("null", "deflate", "snappy", "zstandard", "bzip2")) {
      files.add(container(codec));
    }
    return files.build();
  }

  @MethodSource("avroFiles")
  @FuzzTest
  void avro(byte[] bytes) {
    read(bytes);
  }

  /** Laurel's own has checksums, which stop most damage. DuckDB's are among the kept inputs. */
  static Stream<byte[]> parquetFiles() {
    return Stream.of(Samples.file(GOLDEN + "parquet"));
  }

  @MethodSource("parquetFiles")
  @FuzzTest
  void parquet(byte[] bytes) {
    read(bytes);
  }

  static Stream<byte[]> playerTables() {
    return Samples.texts(
        "player\nann\n'=bo\n",
        "Refunds\nPlayer;achievement;tier;scope;owner\nann;cup;2,0;\"[\"\"m1\"\", 3]\";reds\n");
  }

  @MethodSource("playerTables")
  @FuzzTest
  void playerTable(byte[] bytes) {
    try {
      PlayerTable.read(input(bytes), Map.of(), row -> {}, Oracle::requireClear);
    } catch (BadFileException refused) {
      check(refused, refused.getMessage());
    }
  }

  /** As {@code EventFiles} does, but on this thread, where a refusal still has its cause. */
  private static void read(byte[] bytes) {
    Input input = input(bytes);
    var earlier = new FingerprintCounts();
    try (ChunkReader chunks = FormatDetector.open(input, input.open(), RULES)) {
      Supplier<RowBatch> parse;
      for (int i = 0; i < ENOUGH_CHUNKS && (parse = chunks.next()) != null; i++) {
        for (Row row : parse.get().finish(earlier)) {
          if (row instanceof Row.Bad bad) {
            Oracle.requireClear(bad.problem().detail());
          }
        }
      }
    } catch (IOException damaged) {
      check(damaged, BadFileException.describe(damaged));
    } catch (BadFileException refused) {
      check(refused, refused.getMessage());
    }
  }

  private static byte[] gzip(String text) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return packed.toByteArray();
  }

  private static byte[] container(String codec) throws IOException {
    var bytes = new ByteArrayOutputStream();
    Schema schema = Samples.FOREIGN_RACE.getSchema();
    try (var file = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
      file.setCodec(CodecFactory.fromString(codec)).create(schema, bytes);
      file.append(Samples.FOREIGN_RACE);
      file.sync();
      file.append(Samples.FOREIGN_RACE);
    }
    return bytes.toByteArray();
  }

  private static Input input(byte[] bytes) {
    return Input.of("in", new ByteArrayInputStream(bytes));
  }

  private static void check(Exception refusal, String message) {
    Oracle.requireNoExhaustion(refusal);
    Oracle.requireClear(message);
  }
}
