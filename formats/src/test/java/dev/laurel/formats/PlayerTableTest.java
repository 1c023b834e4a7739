package dev.laurel.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.formats.csv.PlayerTable;
import dev.laurel.formats.input.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayerTableTest {
  private final List<PlayerTable.ListedPlayer> rows = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  private void read(String text) {
    PlayerTable.read(
        Input.of("t.csv", new ByteArrayInputStream(text.getBytes(UTF_8))),
        Map.of(),
        rows::add,
        problems::add);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "player\n007\n-5",
        "\uFEFFPlayer\r\n007\r\n\r\n-5\r\n",
        "Winners, March\n\nnote;PLAYER;\na;007;\n;;\nb; -5 ;\n",
        "player\tnote\n\"007\"\tx\n'-5\n"
      })
  void tableAsPeopleSaveItGivesTheSamePlayers(String text) {
    read(text);

    assertThat(rows).extracting(PlayerTable.ListedPlayer::player).containsExactly("007", "-5");
    assertThat(problems).isEmpty();
  }

  @Test
  void playersThatBecameFloatsAreRestoredOrRefused() {
    read("player\n1001.0\n'1001.0\n7.656119801e+16\n");

    assertThat(rows).extracting(PlayerTable.ListedPlayer::player).containsExactly("1001", "1001.0");
    assertThat(problems).singleElement().asString().contains("t.csv:4", "rounded");
  }

  @Test
  void mainAccountThatBecameAFloatIsRestoredLikeItsGuest() {
    read("player,into\n1001.0,2001.0\n");

    assertThat(rows).extracting(PlayerTable.ListedPlayer::into).containsExactly("2001");
  }

  @Test
  void amountIsReadAsASpreadsheetShowsItUnlessItCouldBeTwoNumbers() {
    read("player;amount\nann;437\nbo;2,5\ncy;12 500\ndi;1.234.000\ned;1.000\n");

    assertThat(rows)
        .extracting(PlayerTable.ListedPlayer::amount)
        .containsExactly("437", "2.5", "12500", "1234000");
    assertThat(problems).singleElement().asString().contains("t.csv:6", "`1.000`", "thousands");
  }

  @Test
  void fieldsComeFromFallbacksConstantsAndFolders(@TempDir Path folder) throws IOException {
    Path file = Files.createDirectory(folder.resolve("achievement=founder")).resolve("part.csv");
    Files.writeString(file, "User Id,device\nann,d1\n,d2\n");

    PlayerTable.read(
        Input.of(file),
        Map.of("player", "user_id,device", "tier", "const:2"),
        rows::add,
        problems::add);

    assertThat(rows)
        .extracting(row -> row.player() + " " + row.achievement() + " " + row.tier())
        .containsExactly("ann founder 2", "d2 founder 2");
  }

  @Test
  void apostropheThatLaurelWouldNotHaveAddedIsPartOfTheName() {
    read("player\n'bob\n''bob\n");

    assertThat(rows).extracting(PlayerTable.ListedPlayer::player).containsExactly("'bob", "'bob");
  }

  @Test
  void scopeIsOneValueOrAList() {
    read(
        "player,tier,scope\nann,2.0,\"m1, north\"\nbob,,\"[\"\"m2\"\",\"\"2027-01\"\"]\"\ncy,,[]\n");

    assertThat(rows).extracting(PlayerTable.ListedPlayer::tier).containsExactly(2, null, null);
    assertThat(rows)
        .extracting(PlayerTable.ListedPlayer::scope)
        .containsExactly(List.of("m1, north"), List.of("m2", "2027-01"), List.of());
  }

  @Test
  void badRowsAreToldByLine() {
    read("player,tier\n7.65612E+16,1\n,1\nann,gold\nTotal,7\n```\n");

    assertThat(rows).isEmpty();
    assertThat(problems).hasSize(5).last().asString().contains("seems to be no player");
    assertThat(String.join("\n", problems))
        .containsSubsequence("t.csv:2", "rounded", "t.csv:3", "is empty", "t.csv:4", "`gold`");
  }

  @Test
  void firstLineOfABareListIsNotGuessedToBeAPlayerOrAHeading() {
    assertThatThrownBy(() -> read("ann\nbob\n"))
        .hasMessageContaining("--map player=COLUMN, or put a line `player` above");
  }
}
