package dev.laurel.topology.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.schemas.RejectReason;
import dev.laurel.schemas.RejectSerde;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wrong clocks, retries and erased events, through crashes and backfills. */
class EventTimeTest {
  private static final int ANN = Topics.partition("ann", SimulatedGame.PARTITIONS);

  private static List<Tuple> rejects(SimulatedGame game) {
    var serde = new RejectSerde();
    return game.rejects.stream()
        .map(sent -> serde.decode(sent.record().value()))
        .map(one -> tuple(one.getReason(), one.getCounted()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true"})
  void backfillTakesAnEventAheadAtItsReceiptAsTheLiveFoldDid(String keys) {
    String rule = ": {event: fed, within: 10s, target: 3" + keys + "}";
    var game = new SimulatedGame("live" + rule).feed("ann", 1).pass(1_000);
    game.feed("ann", game.now + 3_000_000, Map.of());
    long third = game.pass(1_000).feed("ann", 1).now;
    game.settle().deploy("live" + rule, "later" + rule);

    assertThat(game.paid()).containsExactly("ann live 1/1 live", "ann later 1/1 backfill");
    assertThat(game.unlocks).allMatch(unlock -> unlock.getTime().toEpochMilli() == third);
    assertThat(rejects(game)).containsExactly(tuple(RejectReason.FUTURE_TIME, true));
  }

  @Test
  void batchRetriedAsJsonWithNewTimesCountsOnceAfterARestartAndInABackfill() {
    var game = new SimulatedGame("live: {event: fed, tiers: [17, 18]}");
    var batch = new ArrayList<Event>();
    for (int i = 0; i < 17; i++) {
      batch.add(game.feed("ann", game.now, Map.of("amount", 3.0, "item", "hay")));
    }
    game.settle().tasks().forEach(SimulatedTask::restart);
    for (Event sent : batch) {
      String json =
          "{'item': 'hay', 'id': '%s', 'player': 'ann', 'type': 'fed', 'time': %d, 'amount': 3}";
      game.append(ANN, json.replace('\'', '"').formatted(sent.id(), game.now).getBytes(UTF_8));
    }
    game.settle().deploy("later: {event: fed, tiers: [17, 18]}");

    assertThat(game.paid()).containsExactly("ann live 1/1 live", "ann later 1/1 backfill");
    assertThat(rejects(game)).hasSize(17).containsOnly(tuple(RejectReason.REUSED_ID, false));
  }

  @Test
  void erasedEventsThatComeAgainPayNothingAfterARestartOrInABackfill() {
    var game = new SimulatedGame("live: {event: fed}");
    var sent = List.of(game.feed("ann"), game.feed("ann", game.now + 50_000, Map.of()));
    game.pass(100).amend(Amendment.erase("ann")).settle().tasks().forEach(SimulatedTask::restart);
    sent.forEach(event -> game.append(ANN, AvroForms.encode(event)));
    game.settle().deploy("later: {event: fed}");

    assertThat(game.paid()).containsExactly("ann live 1/1 live");
    assertThat(rejects(game)).containsExactly(tuple(RejectReason.TOO_LATE, false));
    assertThat(game.saved("ann").rarity().players()).isZero();
  }
}
