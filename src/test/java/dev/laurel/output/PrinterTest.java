package dev.laurel.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.csv.PlayerTable;
import dev.laurel.formats.input.Input;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PrinterTest {
  private static final List<OutputColumn<Object>> VALUE =
      List.of(OutputColumn.of("value", value -> value));
  private static final Unlock UNLOCK =
      new Unlock(
          "9f2c",
          4,
          "zoo",
          "zoë",
          null,
          "monkey-business",
          1,
          List.of("m1", "x"),
          1,
          1_798_970_400_000L,
          "e17",
          10L,
          5,
          Map.of("coins", 100L),
          List.of(),
          null,
          null,
          Map.of("kg", 0.5),
          Source.IMPORT);

  @Test
  void jsonLinesHoldEveryFieldOfAnUnlock() {
    assertThat(print(Format.JSONL, OutputColumns.unlock(), List.of(UNLOCK)))
        .isEqualTo(
            """
            {"id":"9f2c","game":"zoo","time":"2027-01-03T10:00:00Z","player":"zoë","owner":null,\
            "achievement":"monkey-business","tier":1,"scope":["m1","x"],"occurrence":1,\
            "event":"e17","progress":10,"points":5,"reward":{"coins":100},"tags":[],"place":null,\
            "cost":null,"context":{"kg":0.5},"sequence":4}
            """);
  }

  @Test
  void csvHoldsListsAndMapsAsJson() {
    assertThat(print(Format.CSV, OutputColumns.unlock(), List.of(UNLOCK)))
        .isEqualTo(
            """
            id,game,time,player,owner,achievement,tier,scope,occurrence,event,progress,points,\
            reward,tags,place,cost,context,sequence
            9f2c,zoo,2027-01-03T10:00:00Z,zoë,,monkey-business,1,"[""m1"",""x""]",1,e17,10,5,\
            "{""coins"":100}",[],,,"{""kg"":0.5}",4
            """);
  }

  @Test
  void tableAlignsTheMainFields() {
    assertThat(print(Format.TABLE, OutputColumns.unlock(), List.of(UNLOCK)))
        .isEqualTo(
            """
            TIME                      PLAYER      ACHIEVEMENT         TIER  SCOPE       POINTS  REWARD
            2027-01-03T10:00:00Z      zoë         monkey-business     1     m1, x       5       coins: 100
            """);
  }

  @Test
  void withoutRecordsOnlyCsvPrintsAHeader() {
    assertThat(print(Format.CSV, VALUE, List.of())).isEqualTo("value\n");
    assertThat(print(Format.TABLE, VALUE, List.of())).isEmpty();
    assertThat(print(Format.JSONL, VALUE, List.of())).isEmpty();
  }

  @Test
  void textThatASpreadsheetWouldRunStaysTextAndNumbersStayNumbers() {
    List<Object> cells = List.of("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a=b", -1L, -0.5);

    assertThat(print(Format.CSV, VALUE, cells).replace("\"", "").lines().skip(1))
        .containsExactly("'=1+1", "'+1", "'-1", "'@SUM(A1)", "'\\u0009=1", "a=b", "-1", "-0.5");
  }

  @ParameterizedTest
  @EnumSource
  void noControlCharacterReachesTheTerminal(Format format) {
    String wild = "a" + new String(new int[] {0x1b, 0x9b, 0x7f, '\r', 0x202e}, 0, 5) + "z";

    String printed = print(format, VALUE, List.of(wild, List.of(wild), Map.of(wild, wild)));

    assertThat(printed.replace("\\u000d", "\\r"))
        .matches("[ -~\n]+")
        .containsIgnoringCase("a\\u001b\\u009b\\u007f\\r\\u202ez");
  }

  @Test
  void playersPrintedAsCsvAreReadBackAsTheyWere() {
    List<Object> players =
        List.of("'x", "=a\\b", "a;=1", "two\nlines", "7.65612E+16", " ann", "a\u202e");
    String csv = print(Format.CSV, List.of(OutputColumn.of("player", player -> player)), players);
    var read = new ArrayList<Object>();

    PlayerTable.read(
        Input.of("in", new ByteArrayInputStream(csv.getBytes(UTF_8))),
        Map.of(),
        row -> read.add(row.player()),
        read::add);

    assertThat(read).isEqualTo(players);
  }

  @Test
  void lineBreakCannotForgeARowOfATable() {
    assertThat(print(Format.TABLE, VALUE, List.of("a\nb"))).isEqualTo("VALUE\na\\nb\n");
  }

  @ParameterizedTest
  @EnumSource
  void longStreamIsWrittenAsItGoes(Format format) {
    var out = new ByteArrayOutputStream();
    var printer = new Printer<>(format, VALUE, out);
    for (long i = 0; i < 20_000; i++) {
      printer.print(i);
    }

    assertThat(out.toString(UTF_8).lines().count()).isGreaterThan(15_000);
  }

  private static <T> String print(Format format, List<OutputColumn<T>> columns, List<T> records) {
    var out = new ByteArrayOutputStream();
    try (var printer = new Printer<>(format, columns, out)) {
      records.forEach(printer::print);
    }
    return out.toString(UTF_8);
  }
}
