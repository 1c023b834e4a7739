package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.log.wire.BackfillStop;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillStopTest {
  private static final String KEEPER = "keeper: {event: fed, target: 9}";
  private static final String MISTAKE = "jackpot: {event: fed}";
  private static final String GOOD = "taster: {event: fed}";
  private static final int PLAYERS = 900;

  @ParameterizedTest
  @CsvSource({"1, false", "50, false", "1000, false", "50, true"})
  void recoveryPaysNoMoreOfADeployThatWasRolledBack(int eventsInAMillisecond, boolean inPart) {
    var game = new SimulatedGame(KEEPER);
    for (int player = 0; player < PLAYERS; player++) {
      game.now += player % eventsInAMillisecond == 0 ? 1 : 0;
      game.feed("p" + player);
    }
    game.settle().deploy(KEEPER, MISTAKE, GOOD).pass(100);
    game.amend(Amendment.grant("ann", "", "keeper", 1, List.of())).pass(100);
    game.deploy(inPart ? new String[] {KEEPER, GOOD} : new String[] {KEEPER});
    List<String> paid = game.paid();
    assertThat(game.winners("jackpot")).hasSizeBetween(1, PLAYERS - 1);

    assertThat(recovered(game).paid()).containsExactlyInAnyOrderElementsOf(paid);
  }

  /** From a copy of the log that has every third record twice, and so other offsets. */
  private static SimulatedGame recovered(SimulatedGame game) {
    String key = game.known.deploy().signingKey();
    List<BackfillStop> stops =
        game.players.stream()
            .flatMap(task -> task.input.records.stream())
            .map(record -> BackfillStop.in(record.headers(), key))
            .filter(Objects::nonNull)
            .toList();
    var copy = new SimulatedGame(KEEPER);
    copy.now = game.now;
    copy.commands.clear();
    copy.commands.addAll(game.commands);
    copy.known.refresh();
    copy.workload.recoveredTo(game.commands.size() - 1, stops);
    for (int at = 0; at < SimulatedGame.PARTITIONS; at++) {
      MemoryLog log = copy.players.get(at).input;
      log.records.clear();
      for (var one : game.players.get(at).input.records) {
        IntStream.range(0, one.offset() % 3 == 0 ? 2 : 1)
            .forEach(time -> log.append(one.value(), one.headers(), one.timestamp()));
      }
    }
    copy.tasks().forEach(SimulatedTask::restart);
    return copy;
  }

  @Test
  void hasItsStoredFormAndNeedsTheGamesKey() {
    var stop = new BackfillStop(1, 2, 3, 4, "ab");
    Header sealed = stop.seal("key");
    var headers = new RecordHeaders(List.of(sealed));

    assertThat(sealed.key()).isEqualTo("laurel.backfill");
    assertThat(HexFormat.of().formatHex(sealed.value()))
        .isEqualTo(
            "409766b21cc31a428d73ef7e0ffa21c6163b408fbf626ec6bf1aa228c0013fa1"
                + "0100000001000000020000000300000000000000046162");
    assertThat(BackfillStop.in(headers, "key")).isEqualTo(stop);
    assertThat(BackfillStop.in(headers, "another")).isNull();
  }
}
