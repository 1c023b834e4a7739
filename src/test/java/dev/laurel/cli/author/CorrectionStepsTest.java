package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of a scenario that void and ban. */
class CorrectionStepsTest {
  @TempDir Path folder;

  private Cli play(String steps) throws IOException {
    Files.writeString(
        folder.resolve("game.yaml"),
        """
        game: g
        events: {kill: {match: string}, finish: {}}
        achievements:
          hunter: {event: kill, target: 3, points: 10}
          trophy: {event: unlock, where: achievement == 'hunter'}
          winner: {event: finish, first: 1}
        """);
    Files.writeString(folder.resolve("game.test.yaml"), "scenarios:\n  story:\n" + steps.indent(4));
    return Cli.run("test", folder);
  }

  private void passes(String steps) throws IOException {
    Cli result = play(steps);
    assertThat(result.exitCode()).as(result.out() + result.err()).isZero();
  }

  @Test
  void voidCoversEveryoneUnlessTheStepNamesAPlayerAndUnvoidPaysWhatIsMissing() throws IOException {
    passes(
        """
        - {event: kill, player: [ann, bo], with: {match: m1}, times: 2}
        - {void: {where: match == 'm1'}, progress: {hunter: [{value: 0}, {holder: bo, value: 0}]}}
        - {event: kill, player: [ann, bo], with: {match: m1}, progress: {hunter: 1}}
        - {void: {}, player: bo, progress: {hunter: [{value: 0}, {holder: ann, value: 1}]}}
        - {unvoid: 2, unlocks: [hunter, trophy], progress: {hunter: {holder: bo, value: 0}}}
        """);
  }

  @Test
  void banTakesBackWhatRestedOnAnUnlockAndUnbanPaysTheNextOccurrence() throws IOException {
    passes(
        """
        - {event: kill, player: bo, times: 3, unlocks: [hunter, trophy]}
        - {ban: bo, take_back: true, taken_back: [hunter, trophy]}
        - {event: kill, player: bo, times: 3, progress: {hunter: 0}}
        - {unban: bo, unlocks: [{achievement: hunter, occurrence: 2}, trophy]}
        """);
  }

  @Test
  void raceBeforeACorrectionBelongsToItsOwnStepAndABannedPlayerWinsNone() throws IOException {
    passes("- {event: finish, unlocks: winner}\n- {ban: bo}");
    passes("- {ban: bo}\n- {event: finish, player: bo}\n- {event: finish, unlocks: winner}");
  }

  @Test
  void placeThatIsTakenBackPassesToTheNext() throws IOException {
    passes(
        """
        - {event: finish, player: bo, unlocks: winner}
        - {event: finish}
        - {ban: bo, take_back: true, taken_back: winner, unlocks: {achievement: winner, player: ann}}
        """);
  }

  @Test
  void takeBackThatNoStepListsFails() throws IOException {
    Cli result =
        play(
            """
            - {event: kill, times: 3, unlocks: [hunter, trophy]}
            - {void: {type: kill}, take_back: true, taken_back: [hunter, winner]}
            """);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out())
        .contains("step 2", "unexpected take-back: trophy", "missing take-back: winner");
  }

  @Test
  void wrongCorrectionsAreReportedTogether() throws IOException {
    Cli result =
        play(
            """
            - {void: {where: mach == 'm1'}}
            - {unvoid: 3}
            - {unban: bo}
            - {ban: bo, event: kill}
            - {event: kill, take_back: true}
            """);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err())
        .containsSubsequence(
            ":3:", "Did you mean `match`?",
            ":4:", "Step 3 is no earlier `void`",
            ":5:", "`bo` is not banned",
            ":6:", "one event or one correction",
            ":7:", "`take_back` goes with");
  }
}
