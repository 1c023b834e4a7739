package dev.laurel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.fold.Progress;
import dev.laurel.schemas.Notice;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.Unlock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // As game code does.
class TestGameTest {
  private static TestGame play(String achievement) {
    return TestGame.ofYaml(
        """
        game: zoo
        events:
          fed: {amount: {type: int, default: 1}, day: string}
        achievements:
          it: %s
        """
            .formatted(achievement));
  }

  @Test
  void eventsAreConvertedAsByTheClientAndPayAsInThePipeline() {
    TestGame game =
        play("{event: fed, where: day == 'MONDAY', sum: amount, target: 4, reward: {coins: 5}}");

    game.send("ann", "fed", Map.of("amount", 3, "day", DayOfWeek.MONDAY));
    assertThat(game.earned("ann")).isEmpty();
    assertThat(game.progress("ann", "it")).extracting(Progress::progress).containsExactly(3L);
    assertThat(game.notices("ann")).extracting(Notice::getKind).contains(NoticeKind.PROGRESS);

    game.send("ann", "fed", Map.of("day", "MONDAY"));
    assertThat(game.unlocks()).extracting(Unlock::getReward).containsExactly(Map.of("coins", 5L));
    assertThat(game.unlocks("bo")).isEmpty();
  }

  @Test
  void clockMakesAStreakAndALateEventFillsItsGap() {
    TestGame game = play("{event: fed, streak: day, target: 3}");
    game.send("ann", "fed");
    game.advance(Duration.ofDays(2)).send("ann", "fed");
    assertThat(game.earned("ann")).isEmpty();

    game.at(Instant.parse("2026-01-06T08:00:00Z")).send("ann", "fed");
    assertThat(game.earned("ann")).containsExactly("it");
  }

  @Test
  void firstToSendWinsARaceHoweverOftenTheTestLooks() {
    TestGame game = play("{event: fed, first: 1}");
    game.send("zed", "fed");
    assertThat(game.earned("zed")).containsExactly("it");

    game.send("ann", "fed");
    assertThat(game.unlocks()).extracting(Unlock::getPlayer).containsExactly("zed");
  }

  @Test
  void holdEndsOnlyWhenTheClockHasPassedIt() {
    TestGame game = play("{event: fed, hold: 60s}");
    game.send("ann", "fed");

    assertThat(game.advance(Duration.ofSeconds(59)).earned("ann")).isEmpty();
    assertThat(game.advance(Duration.ofSeconds(1)).earned("ann")).containsExactly("it");
  }

  @Test
  void mistakesOfTheGameAndOfTheTestAreNamed() {
    TestGame game = play("{event: fed, sum: amount, target: 2}");
    game.send("ann", "fed", Map.of("amount", "many"));

    assertThat(game.problems()).singleElement().asString().contains("`fed` of ann", "amount");
    assertThatThrownBy(() -> game.send("ann", "unlock")).hasMessageContaining("reserved");
    assertThatThrownBy(() -> game.send("a".repeat(2000), "fed")).hasMessageContaining("1,024");
    assertThatThrownBy(() -> game.progress("ann", "ti")).hasMessageContaining("`ti`");
  }
}
