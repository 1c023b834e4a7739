package dev.laurel.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.formats.csv.PlayerTable;
import dev.laurel.formats.input.Input;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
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
