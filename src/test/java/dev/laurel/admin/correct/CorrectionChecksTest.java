package dev.laurel.admin.correct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.admin.Correction;
import dev.laurel.admin.ProgressListener;
import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.WrittenFilter;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrectionChecksTest {
  private static final List<String> ANN = List.of("ann");
  private static final WrittenFilter ANY = new WrittenFilter(null, List.of(), null, null);
  private static final Catalog CATALOG =
      Catalog.load(
          List.of(
              new CatalogFile(
                  "zoo.yaml",
                  """
                  game: zoo
                  calendar: {timezone: Asia/Tokyo}
                  events: {kill: {match: string}}
                  achievements: {hunter: {event: kill}}
                  """)));

  private Commands commands = new Commands(List.of(Command.first(1, CATALOG, Author.UNKNOWN)));

  private Command.Correct store(Correction correction) {
    var game =
        new Correction.Game(
            commands,
            CATALOG,
            () -> {
              throw new AssertionError("It searched the log.");
            },
            ProgressListener.NONE);
    commands =
        commands.followedBy(correction.check(game).command().apply(commands, Author.UNKNOWN));
    return (Command.Correct) commands.latest();
  }

  private void assertRefused(Correction correction, String why) {
    assertThatThrownBy(() -> store(correction))
        .isInstanceOf(LaurelException.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mach == 'm1' | kill |            |            | Did you mean `match`?
          match        | kill |            |            | must be true or false
          " "          | kill |            |            | `where` is empty
                       | kil  |            |            | Did you mean `kill`?
                       | kill | soon       |            | `from` cannot be used
                       | kill | 2027-01-02 | 2027-01-02 | later than `from`
          """)
  void wrongFilterIsRefusedWithTheReason(
      String where, String type, String from, String until, String why) {
    assertRefused(
        new VoidEvents(ANN, new WrittenFilter(where, List.of(type), from, until), false), why);
  }

  @Test
  void voidOfEveryEventOfTheGameIsRefused() {
    assertRefused(new VoidEvents(List.of(), ANY, false), "every event of the game");
  }

  @Test
  void timesOfAVoidAreOnTheGamesClock() {
    var filter = new WrittenFilter(null, List.of(), "2027-01-02", null);

    assertThat(store(new VoidEvents(ANN, filter, false)).filter().from())
        .isEqualTo(Instant.parse("2027-01-01T15:00:00Z").toEpochMilli());
  }

  @Test
  void onlyAVoidIsUndoneAndOnlyOnce() {
    int made = store(new VoidEvents(ANN, ANY, false)).sequence();
    int ban = store(new Ban(ANN, false)).sequence();

    List.of(-1, 0, ban, 99).forEach(other -> assertRefused(new Unvoid(other), "is no void"));
    assertThat(store(new Unvoid(made)).players()).isEqualTo(ANN);
    assertRefused(new Unvoid(made), "undone already");
  }

  @Test
  void banAndUnbanLeaveOutThoseWhomTheyWouldNotChange() {
    assertRefused(new Unban(ANN), "`ann` is not banned");
    store(new Ban(ANN, false));

    assertRefused(new Ban(ANN, false), "`ann` is banned already");
    assertThat(store(new Ban(List.of("ann", "bo", "bo"), false)).players()).containsExactly("bo");
    assertThat(store(new Ban(ANN, true)).players()).isEqualTo(ANN);
    assertThat(store(new Unban(List.of("cy", "ann"))).players()).isEqualTo(ANN);
  }

  @Test
  void banTakesAHundredThousandPlayersThatFitOneCommand() {
    assertThat(store(new Ban(players(100_000, ""), false)).players()).hasSize(100_000);
    assertRefused(new Ban(players(100_001, ""), true), "100,000 players");
    assertRefused(new Ban(players(100_000, "x".repeat(80)), false), "7 MiB");
  }

  private static List<String> players(int count, String prefix) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
  }
}
