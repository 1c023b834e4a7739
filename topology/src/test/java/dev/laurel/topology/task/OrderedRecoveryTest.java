package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.interpreter.RecordOutputs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever lags, crashes or is saved, the outcomes are those of playing the events through. */
class OrderedRecoveryTest {
  private static final Catalog CATALOG =
      Zoo.with(
          "race: {event: fed, per: item, repeat: each, target: 2, first: 2}",
          "best: {event: fed, per: item, sum: amount, rank: {close: {event: fed, where: amount == 0}, places: 2}}",
          "goal: {event: fed, owner: item, share: true, sum: amount, target: 60}",
          "calm: {event: fed, latest: amount, target: 10, hold: 1s, repeat: always}",
          "keeper: {event: fed, tiers: [3, 9]}",
          "famous: {event: unlock, where: achievement == 'race', target: 2}");

  static LongStream seeds() {
    return LongStream.range(0, 30);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void outcomesAreThoseOfAPlaythrough(long seed) {
    var random = new Random(seed);
    var policy =
        new SavePolicy(
            random.nextInt(4),
            300_000,
            1 + random.nextInt(400),
            Duration.ofSeconds(20),
            random.nextBoolean() ? 20_000 : 1L << 30);
    var game = new SimulatedGame(CATALOG, policy);
    var events = new ArrayList<Event>();
    for (int step = 0; step < 400; step++) {
      game.now += 1 + random.nextInt(60);
      var attributes =
          Map.of(
              "item", "i" + (step / 40 + random.nextInt(2)), "amount", (long) random.nextInt(16));
      events.add(game.feed("p" + random.nextInt(25), game.now, attributes));
      for (int turn = 0; turn < 4; turn++) {
        stir(game, game.tasks().get(random.nextInt(game.tasks().size())), random);
      }
    }
    game.pass(10_000);

    var expected = new RecordOutputs();
    var playthrough = new Playthrough(CATALOG, expected, game.now);
    events.forEach(playthrough::accept);
    playthrough.finish();
    var published = new ArrayList<Outcome>();
    game.unlocks.forEach(unlock -> published.add(AvroForms.fromAvro(unlock)));
    game.notices.forEach(notice -> published.add(AvroForms.fromAvro(notice)));
    assertThat(comparable(published)).isEqualTo(comparable(expected.outcomes()));
    assertThat(game.unlocks.stream().map(unlock -> unlock.getAchievement()).distinct())
        .contains("race", "best", "goal", "calm");
    assertThat(game.rejects).isEmpty();
  }

  private static void stir(SimulatedGame game, SimulatedTask task, Random random) {
    task.process(1 + random.nextInt(12));
    task.punctuate();
    int fate = random.nextInt(12);
    if (fate == 0) {
      task.restart();
    } else if (fate < 7) {
      game.commit(task);
    }
  }

  /**
   * In a file, ordered outcomes are numbered after all the others, and another of them may be the
   * one that completes an achievement. A share is paid through whichever owner settles first.
   */
  private static List<String> comparable(List<Outcome> outcomes) {
    return outcomes.stream()
        .map(
            outcome ->
                !outcome.achievement().equals("famous")
                        && !(outcome instanceof Unlock && outcome.achievement().equals("goal"))
                    ? outcome.numbered(0).toString().replace("source=IMPORT", "source=LIVE")
                    : outcome instanceof Unlock unlock ? unlock.id() : outcome.player())
        .sorted()
        .toList();
  }
}
