package dev.laurel.engine.fold;

import static dev.laurel.engine.Events.event;
import static dev.laurel.engine.Events.time;
import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Heard;
import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An unlock is dated at its scope's "now", and no clock can put that past a receipt. */
class UnlockTimeTest {
  private final Heard heard = new Heard();
  private PlayerStage stage;
  private int sent;

  private void start(String achievements) {
    stage = new PlayerStage(Catalogs.of(achievements), new WatchedStore(), heard);
  }

  /** The player is saved and read again after each. */
  private void send(String type, String time, String receipt, String attributes) {
    stage.accept(event("e" + ++sent, "ann", type, time(time), attributes), time(receipt));
    stage.save();
    stage.shrinkTo(0);
  }

  private void kill(String time, String receipt) {
    send("kill", time, receipt, "match: m, damage: 1, range: 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "points: 1",
        "sum: damage",
        "sum: range",
        "per: match",
        "repeat: always",
        "period: day, repeat: each",
        "per: match, expire: 1d"
      })
  void lateEventDoesNotBackdateAnUnlock(String keys) {
    start("a: {event: kill, target: 100, " + keys + "}");
    IntStream.range(1, 100).forEach(second -> kill(second + "s", "1h"));
    send("login", "30m", "1h", "");
    kill("0s", "1h");
    assertThat(heard.unlocks())
        .extracting(Unlock::event, Unlock::time)
        .containsExactly(tuple("e101", time("99s")));
  }

  @Test
  void unlockEventHasTheUnlocksTimeAndSoMissesADeadline() {
    var game = play("a: {event: kill, target: 2}\nearly: {event: unlock, until: 2027-01-05}");
    assertThat(game.ann("kill 2d", "kill 1h").heard().unlocks())
        .extracting(Unlock::achievement)
        .containsExactly("a");
  }

  @Test
  void nowOutlastsAResetAndAnUnlockThatEmptyTheStat() {
    start("a: {event: kill, reset: died, repeat: always}");
    send("died", "9s", "1h", "");
    kill("1s", "1h");
    kill("2s", "1h");
    assertThat(heard.unlocks()).extracting(Unlock::time).containsExactly(time("9s"), time("9s"));
  }

  @Test
  void eachScopeHasItsOwnNow() {
    var game = play("a: {event: kill, per: match, repeat: each, target: 2}");
    game.ann("kill 1s match: m", "kill 9s match: n", "kill 2s match: m");
    assertThat(game.heard().unlocks()).extracting(Unlock::time).containsExactly(time("2s"));
  }

  @Test
  void skippedEventDoesNotMoveNow() {
    var game = play("a: {event: kill, sum: damage, repeat: always}");
    game.ann("kill 9s damage: 5000", "kill 1s damage: 1");
    assertThat(game.problems()).containsExactly(Reason.SKIPPED);
    assertThat(game.heard().unlocks()).extracting(Unlock::time).containsExactly(time("1s"));
  }

  @Test
  void cooldownRunsFromTheUnlocksTime() {
    var game = play("a: {event: kill, target: 2, repeat: always, cooldown: 10s}");
    game.ann("kill 60s", "kill 0s", "kill 61s", "kill 62s", "kill 70s", "kill 71s");
    assertThat(game.causes()).containsExactly("e2", "e6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"within: 10s", "gap: 10s", "points: 1", "per: match, expire: 10s"})
  void eventAheadCountsAtItsReceipt(String keys) {
    start("a: {event: kill, target: 3, " + keys + "}");
    kill("0s", "0s");
    kill("50m", "1s");
    kill("2s", "2s");
    assertThat(heard.unlocks()).extracting(Unlock::time).containsExactly(time("2s"));
    assertThat(heard.problems()).extracting(Problem::reason).containsExactly(Reason.CLOCK_AHEAD);
  }

  @Test
  void eventAheadEndsNoOtherMatchAndIsNotTheLatestForAnHour() {
    start("a: {event: kill, per: match, expire: 1m, latest: damage, target: 9, repeat: each}");
    send("kill", "0s", "0s", "match: m, damage: 1");
    send("kill", "50m", "1s", "match: n, damage: 1");
    send("kill", "2s", "2s", "match: m, damage: 9");
    send("kill", "3s", "3s", "match: n, damage: 9");
    assertThat(heard.unlocks()).extracting(Unlock::event).containsExactly("e3", "e4");
  }

  @Test
  void eventAheadNeitherEscapesNorProlongsACooldown() {
    start("a: {event: kill, repeat: always, cooldown: 1m}");
    kill("50m", "0s");
    kill("55m", "1s");
    kill("1m", "1m");
    assertThat(heard.unlocks()).extracting(Unlock::event).containsExactly("e1", "e3");
  }

  @Test
  void onlyAnEventOverAMinuteAheadIsReported() {
    start("a: {event: kill, target: 9}");
    kill("60s", "0s");
    assertThat(heard.problems()).isEmpty();
    kill("60001ms", "0s");
    assertThat(heard.problems()).extracting(Problem::reason).containsExactly(Reason.CLOCK_AHEAD);
  }

  @Test
  void periodsGoByTheEventsOwnTime() {
    start("a: {event: kill, period: day, repeat: each, from: 2027-01-05}");
    kill("1450m", "1430m");
    assertThat(heard.unlocks())
        .extracting(Unlock::scope, Unlock::time)
        .containsExactly(tuple(List.of("2027-01-05"), time("1430m")));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20})
  void dayThatHasNotBegunDoesNotBreakAStreak(int keys) {
    start("a: {event: kill, streak: day, by: match, target: 2, when: claim}");
    IntStream.range(1, keys).forEach(key -> send("kill", "0d", "0d", "match: k" + key));
    kill("0d", "0d");
    kill("1d", "1d");
    send("claim", "3d", "4300m", "match: m");
    assertThat(heard.unlocks()).extracting(Unlock::progress).containsExactly(2L);
  }

  @Test
  void dayThatHasNotBegunSpendsNoPassOnTheOneThatIsRunning() {
    start("a: {event: kill, streak: day, freeze: claim, target: 2, repeat: always}");
    send("claim", "0d", "0d", "");
    kill("0d", "0d");
    kill("2d", "2860m");
    assertThat(heard.unlocks()).isEmpty();

    kill("2870m", "2870m");
    assertThat(heard.unlocks()).extracting(Unlock::progress).containsExactly(3L);
  }
}
