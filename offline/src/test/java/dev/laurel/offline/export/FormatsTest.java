package dev.laurel.offline.export;

import static dev.laurel.offline.export.Exports.content;
import static dev.laurel.offline.export.Exports.read;
import static dev.laurel.offline.export.Exports.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.formats.FileFormat;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Stamp;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {
  private static final List<String> TEXTS =
      List.of(
          "ann",
          "007",
          "12",
          "1,5",
          "-3",
          "2.5E3",
          "7.65612E+16",
          "true",
          "FALSE",
          "null",
          "NaN",
          "[1]",
          "[",
          "{}",
          "=1+1",
          " =A1",
          "+49",
          "@me",
          "＝1",
          "a;=cmd()",
          "a;\"-2",
          "'",
          "'x",
          "\\",
          "\\u0041",
          "'\\n",
          "a\r\nb",
          "\t",
          "\0",
          "\u001b[2J",
          "\u2028",
          " ",
          " x ",
          "\u00a0x",
          "\ufeffx",
          "\"",
          "say \"hi\", twice",
          "a|b",
          "#",
          "Ünï 😀",
          "$1");
  private static final List<String> NAMES =
      List.of(
          "track",
          "track_",
          "km",
          "coins",
          "won",
          "rivals",
          "laps",
          "id",
          "time",
          "car.tyres",
          "car",
          "attributes",
          "laurel",
          "laurel.receipt",
          "",
          "=x",
          "new");
  private static final List<Object> OTHERS =
      List.of(
          "",
          true,
          false,
          0L,
          -3L,
          Long.MAX_VALUE,
          Long.MIN_VALUE,
          3.0,
          -0.0,
          0.1,
          1e21,
          1e-9,
          1.2345678901234567E20,
          Double.MAX_VALUE,
          Double.NaN,
          Double.NEGATIVE_INFINITY);

  private static final List<Row.Good> GOLDEN =
      List.of(
          row(
              new Event(
                  "e1",
                  "=ann",
                  "race",
                  1_800_000_000_000L,
                  attributes("track", "-2", "km", 3L, "laps", List.of(61L, 59L), "rain", true)),
              new Stamp(1_800_000_000_041L, Dispatch.LIVE, null)),
          row(
              new Event("e2", "bo", "crash", -1, attributes("coins", 2.5)),
              new Stamp(1_800_000_000_042L, 3, 1_800_000_001_000L)));

  @ParameterizedTest
  @EnumSource
  void anyEventComesBackAsTheLogHadIt(FileFormat format) throws IOException {
    List<Row.Good> rows = random(new Random(1), 3000);

    assertThat(content(read(write(format, rows)))).containsExactlyElementsOf(content(rows));
  }

  @ParameterizedTest
  @EnumSource
  void anExportOfNothingIsAFileOfNoRows(FileFormat format) throws IOException {
    assertThat(read(write(format, List.of()))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void theGoldenFileIsReadAndTextIsWrittenAsIt(FileFormat format) throws IOException {
    byte[] golden;
    try (InputStream in = getClass().getResourceAsStream("/golden/export-v1" + format.ending())) {
      golden = in.readAllBytes();
    }

    assertThat(content(read(golden))).isEqualTo(content(GOLDEN));
    if (format == FileFormat.CSV || format == FileFormat.JSONL) {
      assertThat(new String(write(format, GOLDEN), UTF_8)).isEqualTo(new String(golden, UTF_8));
    }
  }

  @ParameterizedTest
  @EnumSource
  void ofANameThatAnAvroSenderGaveTwiceTheFirstCountsAsItDidLive(FileFormat format)
      throws IOException {
    var twice = new Attributes(new String[] {"laps", "laps"}, new Object[] {"x", List.of(2L)}, 2);
    var event = new Event("e", "ann", "race", 0, twice);

    Row back = read(write(format, List.of(row(event, GOLDEN.get(0).stamp())))).get(0);

    assertThat(((Row.Good) back).event().attributes().get("laps")).isEqualTo("x");
  }

  @Test
  void noCellBeginsAFormulaWhetherCommasOrSemicolonsSplitTheLine() throws IOException {
    String csv = new String(write(FileFormat.CSV, random(new Random(2), 2000)), UTF_8);

    assertThat(csv).contains("'=1+1").doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
    assertThat(csv).doesNotContainPattern(";[\\s\"]*[-=+@]");
    // Without what lies inside quoted cells, except their first characters.
    String starts = csv.replaceAll("\"\\s*+([^\"]?)(?:[^\"]++|\"\")*+\"", "$1");
    assertThat(starts.split("[,\n]"))
        .filteredOn(cell -> cell.matches("[-=+@＝].*"))
        .isNotEmpty()
        .allMatch(cell -> cell.matches("-\\d[\\d.E-]*"));
  }

  @Test
  void csvThatAGermanSpreadsheetSavedAgainHasTheSameEvents() throws IOException {
    var event = new Event("e", "-ann", "race", 0, attributes("km", 2.5, "won", true));
    List<Row.Good> rows = List.of(row(event, GOLDEN.get(1).stamp()));
    String csv = new String(write(FileFormat.CSV, rows), UTF_8);

    String saved = "\ufeff" + csv.replace(',', ';').replace("2.5", "2,5").replace("\n", "\r\n");

    assertThat(content(Exports.readWithCatalog(saved))).isEqualTo(content(rows));
  }

  @Test
  void csvWithCapitalHeadingsAndAnImportAsADoubleIsStillAnExport() {
    List<Row> rows =
        Exports.readWithCatalog(
            """
            ID,PLAYER,TYPE,TIME,ATTRIBUTES.KM,LAUREL.RECEIPT,LAUREL.IMPORT
            e,'-ann,race,1970-01-01T00:00:00Z,"1,234",1970-01-01T00:00:01Z,3.0
            """);

    // Which mark that comma is, nothing tells. As text it is reported.
    var event = new Event("e", "-ann", "race", 0, attributes("km", "1,234"));
    assertThat(content(rows)).isEqualTo(content(List.of(row(event, new Stamp(1000, 3, null)))));
  }

  @Test
  void parquetOfManyRowGroupsIsReadWhole() throws IOException {
    var random = new Random(3);
    List<Row.Good> rows =
        IntStream.range(0, 300)
            .mapToObj(
                i -> {
                  var noise = new byte[110_000];
                  random.nextBytes(noise);
                  String track = Base64.getEncoder().encodeToString(noise);
                  var event = new Event("e" + i, "ann", "race", i, attributes("track", track));
                  return row(event, GOLDEN.get(0).stamp());
                })
            .toList();

    assertThat(content(read(write(FileFormat.PARQUET, rows))).equals(content(rows))).isTrue();
  }

  @Test
  void parquetThatIsCutOffSaysSo() throws IOException {
    byte[] whole = write(FileFormat.PARQUET, GOLDEN);

    for (int length : new int[] {4, 9, whole.length / 2, whole.length - 1}) {
      assertThatThrownBy(() -> read(Arrays.copyOf(whole, length)))
          .isInstanceOf(BadFileException.class)
          .hasMessageContaining("cut off");
    }
  }

  @Test
  void damageToParquetIsReportedAndNeverThrownAtTheUser() throws IOException {
    var random = new Random(4);
    byte[] whole = write(FileFormat.PARQUET, random(random, 50));
    int reported = 0;
    for (int i = 0; i < 200; i++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(5, whole.length)] ^= (byte) random.nextInt(1, 256);
      try {
        reported += read(damaged).stream().anyMatch(Row.Bad.class::isInstance) ? 1 : 0;
      } catch (BadFileException footer) {
        assertThat(footer).hasMessageStartingWith("in: ");
      }
    }
    assertThat(reported).isGreaterThan(50);
  }

  private static List<Row.Good> random(Random random, int count) {
    return Stream.generate(() -> random(random)).limit(count).toList();
  }

  private static Row.Good random(Random random) {
    var attributes = new LinkedHashMap<String, Object>();
    for (int i = random.nextInt(6); i > 0; i--) {
      Object value =
          random.nextInt(4) == 0
              ? Stream.generate(() -> scalar(random)).limit(random.nextInt(3)).toList()
              : scalar(random);
      attributes.put(pick(random, NAMES), value);
    }
    var event =
        new Event(
            "#" + pick(random, TEXTS),
            pick(random, TEXTS).replace('\0', '0'),
            random.nextBoolean() ? "race" : pick(random, TEXTS),
            random.nextLong(-1L << 42, 1L << 42),
            Attributes.of(attributes));
    long receipt = random.nextLong(1L << 41);
    return row(
        event,
        random.nextBoolean()
            ? new Stamp(receipt, Dispatch.LIVE, null)
            : new Stamp(receipt, 7, random.nextBoolean() ? null : receipt + 5));
  }

  private static Object scalar(Random random) {
    return random.nextBoolean() ? pick(random, TEXTS) : pick(random, OTHERS);
  }

  private static <T> T pick(Random random, List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  private static Attributes attributes(Object... namesAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      map.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return Attributes.of(map);
  }

  private static Row.Good row(Event event, Stamp stamp) {
    return new Row.Good("log", 0, event, stamp);
  }
}
