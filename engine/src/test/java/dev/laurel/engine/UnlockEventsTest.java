package dev.laurel.engine;

import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.outcome.Unlock;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnlockEventsTest {
  private static List<String> ids(Game game) {
    return game.unlocks().stream().map(Game.Won::achievement).toList();
  }

  @Test
  void unlocksComeBackInOrderOnceEveryAchievementHasHadTheEvent() {
    var game =
        play(
            """
            crown: {event: unlock, where: achievement == 'set'}
            set: {event: unlock, distinct: achievement, of: [one, two]}
            one: {event: kill}
            two: {event: kill}
            """);
    assertThat(ids(game.ann("kill 5s"))).containsExactly("one", "two", "set", "crown");
    assertThat(game.heard().unlocks())
        .extracting(Unlock::event, Unlock::time)
        .containsOnly(tuple("e1", START + 5_000));
  }

  @Test
  void unlockEventCarriesTierPointsAndTags() {
    var game =
        play(
            """
            a: {event: kill, tiers: [1, 2], points: 7, tags: [combat]}
            b: {event: unlock, where: "tier == 2 && 'combat' in tags", sum: points, target: 7}
            """);
    assertThat(ids(game.ann("kill", "kill"))).containsExactly("a", "a", "b");
  }

  @Test
  void noneCountsAnUnlockThatItCausedEvenIndirectly() {
    var game =
        play(
            """
            a: {event: kill}
            counter: {event: unlock, tiers: [1, 2]}
            follower: {event: unlock, where: achievement == 'counter'}
            """);
    assertThat(ids(game.ann("kill"))).containsExactly("a", "counter", "follower");
  }

  @Test
  void alwaysOnUnlocksIgnoresOthersOfItsKind() {
    var game =
        play(
            """
            a: {event: kill}
            ping: {event: unlock, repeat: always}
            pong: {event: unlock, repeat: always}
            """);
    assertThat(ids(game.ann("kill"))).containsExactly("a", "ping", "pong");
  }

  @Test
  void unlockEventRequiresWhatWasHeldBeforeItsCause() {
    var game =
        play(
            """
            a: {event: kill, repeat: always}
            b: {event: unlock, requires: [a]}
            """);
    assertThat(game.ann("kill", "kill").causes()).containsExactly("e1", "e2", "e2");
  }

  @Test
  void collectionCanBeRelockedAndEarnedAgainWithItsParts() {
    var game =
        play(
            """
            a: {event: kill, relock: claim}
            b: {event: died, relock: claim}
            both: {event: unlock, distinct: achievement, of: [a, b], relock: claim}
            """);
    game.ann("kill", "died", "claim", "died", "kill");
    assertThat(ids(game)).containsExactly("a", "b", "both", "b", "a", "both");
  }
}
