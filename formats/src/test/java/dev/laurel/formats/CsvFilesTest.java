package dev.laurel.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.row.DecimalMark;
import dev.laurel.formats.row.ReadingRules;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvFilesTest {
  private static final String AS_JSON =
      """
      {"id":"1","player":"Zoë","type":"race","time":"2026-03-24T23:30Z","track_name":"Spa, long","km":7.25,"coins":1200,"won":true}
      {"id":"2","player":"007","type":"race","time":"2026-04-02T09:00Z","km":1.125,"won":false}
      """;
  private static final String CLEAN =
      """
      id,player,type,time,track_name,km,won,coins
      1,Zoë,race,2026-03-24T23:30:00,"Spa, long",7.25,true,1200
      2,007,race,2026-04-02T09:00:00,,1.125,false,
      """;

  @TempDir Path folder;

  static Stream<String> savedOtherWays() {
    return Stream.of(
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace(",\n", "\n"),
        CLEAN.replace("\n", ",,\n\n,,,\n"),
        CLEAN.replaceAll(",(?! )", " , "),
        CLEAN.replaceAll(",(?! )", "\t"),
        CLEAN.replaceAll(",(?! )", "|"),
        CLEAN.replace("\n2,", "\n\uFEFF" + CLEAN.lines().findFirst().orElseThrow() + "\n2,"),
        CLEAN.replace("track_name,km", "attributes.track_name,attributes.km"),
        """
        \uFEFFsep=;
        Races, "March;;;
        ;;;
        Id;PLAYER;Type;Time;Track Name;Km;Won;Coins
        1;Zoë;race;24.03.2026 23:30;Spa, long;7,25;WAHR;1.200
        2;007;race;02.04.2026 09:00;;1,125;FALSCH;
        """,
        """
        "","id","player","type","time","trackName","km","won","coins"
        "0","1","Zoë","race","3/24/2026 11:30 PM","Spa, long","7.25","TRUE","1,200"
        "1","2","007","race","4/2/2026 9:00 AM","","1.125","FALSE",""
        """);
  }

  @ParameterizedTest
  @MethodSource("savedOtherWays")
  void aTableGivesTheSameEventsAsJsonHoweverItWasSaved(String text) {
    Reading table = Reading.ofFile(folder.resolve("races.csv"), text);

    assertThat(table.problems()).isEmpty();
    assertThat(table.events()).hasSize(2).isEqualTo(Reading.ofStream(AS_JSON).events());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          rivals => bob              => [bob]
          rivals => bob, cy          => [bob, cy]
          rivals => bob;cy           => [bob, cy]
          rivals => Doe, J.|cy       => [Doe, J., cy]
          rivals => ["a|b", "\\u00e9"] => [a|b, é]
          rivals => ['bob', 'cy']    => [bob, cy]
          rivals => {bob,cy}         => [bob, cy]
          rivals => []               => []
          laps   => [61, 59.0]       => [61, 59]
          coins  => 1 234 567        => 1234567
          coins  => 3.0              => 3
          coins  => 2.5              => 2.5
          coins  => 12,34,5          => 12,34,5
          km     => 1.234,5          => 1234.5
          km     => 1'234.5          => 1234.5
          km     => −0,125           => -0.125
          km     => (1,234.5)        => -1234.5
          km     => 3-               => -3.0
          km     => ５．５            => 5.5
          km     => -                => -
          won    => Yes              => true
          won    => 0                => false
          won    => maybe            => maybe
          other  => 5,5              => 5,5
          """)
  void aDeclaredCellGetsItsTypeOrStaysAsWritten(String column, String cell, String value) {
    assertThat(Reading.ofStream(column(column, cell)).values(column).get(0)).hasToString(value);
  }

  @Test
  void theFilesOtherNumbersSettleItsDecimalMark() {
    Path file = folder.resolve("races.csv");

    assertThat(Reading.ofFile(file, column("km", "1,234", "5,5")).values("km"))
        .containsExactly(1.234, 5.5);
    assertThat(Reading.ofFile(file, column("km", "1,234", "5.5")).values("km"))
        .containsExactly(1234.0, 5.5);
  }

  @Test
  void aNumberThatNothingSettlesNeedsAnOption() {
    String text = column("km", "1,234");
    var commas = new ReadingRules(Reading.LAYOUT, Reading.DECLARED, DecimalMark.COMMA);

    assertThat(Reading.ofFile(folder.resolve("races.csv"), text).problems())
        .singleElement()
        .asString()
        .contains("2: ", "`1,234` is ambiguous", "--decimal");
    assertThat(Reading.ofStream(text.getBytes(UTF_8), commas).values("km")).containsExactly(1.234);
  }

  @Test
  void aLaterDateSettlesTheOrderOfDayAndMonthUnlessAnotherDisagrees() {
    Path file = folder.resolve("races.csv");
    String text =
        "player,type,time\n" + "ann,race,01/02/2026\n".repeat(5000) + "ann,race,13/02/2026\n";

    assertThat(Instant.ofEpochMilli(Reading.ofFile(file, text).events().get(0).time()))
        .isEqualTo("2026-02-01T00:00:00Z");
    assertThat(Reading.ofFile(file, text + "ann,race,02/14/2026\n").problems())
        .hasSize(5000)
        .allMatch(problem -> problem.contains("--date-order"));
  }

  @Test
  void aBadRowSpoilsOnlyItself() {
    Reading table =
        Reading.ofStream(
            """
            id,player,type,time,note
            1,ann,race,2026-01-01,"two
            lines"
            2,ann,race,2026-01-01,"never closed
            3,ann,race,2026-01-01,"Big" Joe
            4,ann,race,2026-01-01,one,too many
            5,7.65612E+16,race,2026-01-01,
            6,,race,2026-01-01,
            7,ann,race,2026-01-01,"open to the end
            8,ann,race,2026-01-01,disk
            9,ann,race,2026-01-0""");

    assertThat(table.ids()).containsExactly("1", "3", "8");
    assertThat(table.values("note")).containsExactly("two\nlines", "\"Big\" Joe", "disk");
    assertThat(table.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).startsWith("4: A quote is opened and never closed"),
            problem -> assertThat(problem).startsWith("6: It has 6 cells, but the header has 5"),
            problem -> assertThat(problem).startsWith("7: ").contains("rounded"),
            problem -> assertThat(problem).startsWith("8: It has no `player`"),
            problem -> assertThat(problem).startsWith("9: A quote is opened"),
            problem -> assertThat(problem).startsWith("11: ").contains("cut off"));
  }

  @Test
  void anyTextSurvivesQuoting() {
    var random = new Random(1);
    var notes = new ArrayList<String>();
    for (int i = 0; i < 5000; i++) {
      notes.add(
          random
              .ints(1 + random.nextInt(12), 0, 8)
              .mapToObj(at -> "a,;\"\n\t é".substring(at, at + 1))
              .collect(joining()));
    }

    assertThat(Reading.ofStream(column("note", notes.toArray(String[]::new))).values("note"))
        .isEqualTo(notes);
  }

  @Test
  void optionsFindTheEnvelopeInOtherColumns() {
    byte[] text = "Date,Driver,km\n1916-07-02,ann,NA\n1916-07-02,NA,3\n".getBytes(UTF_8);
    Reading table = Reading.ofStream(text, Reading.mapping("driver", "date", "race"));

    assertThat(table.events())
        .extracting(Event::player, Event::type)
        .containsExactly(tuple("ann", "race"));
    assertThat(table.values("km")).containsOnlyNulls();
    assertThat(table.problems()).containsExactly("3: It has no player in `driver`.");
  }

  @Test
  void aHeaderWithoutTheEnvelopeSaysWhatItHasAndWhatToAdd() {
    assertThatThrownBy(() -> Reading.ofStream("Races\nDriver;Time;Km\nann;2026-01-01;3\n"))
        .isInstanceOf(BadFileException.class)
        .hasMessageContainingAll("`Driver`, `Time`, `Km`", "--map player=COLUMN", "--type");
    assertThatThrownBy(() -> Reading.ofStream("player,type,time,km,km\n"))
        .hasMessageContaining("two columns named `km`");
  }

  @Test
  void textInAnotherEncodingIsRefusedRatherThanGarbled() {
    Reading latin = Reading.ofStream(CLEAN.getBytes(ISO_8859_1), Reading.RULES);

    assertThat(latin.problems()).containsExactly("2: It is not UTF-8 text. Write it as UTF-8.");
    assertThatThrownBy(() -> Reading.ofStream(CLEAN.getBytes(UTF_16), Reading.RULES))
        .hasMessageContaining("not UTF-8");
  }

  private static String column(String heading, String... cells) {
    return Stream.of(cells)
        .map(cell -> "ann,race,2026-01-01,\"" + cell.replace("\"", "\"\"") + "\"\n")
        .collect(joining("", "player,type,time," + heading + "\n", ""));
  }
}
