package dev.laurel.topology.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.state.MemoryStore;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.command.Author;
import dev.laurel.log.interpreter.AdmissionIndex;
import dev.laurel.log.interpreter.Position;
import dev.laurel.log.journal.BackfillSlices;
import dev.laurel.log.send.Import;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

class DeployTest {
  private static final String IDLE = "idle: {event: fed, where: item == 'never'}";

  @Test
  void newAchievementIsPaidToOneWhoNeverReturnsAndDatedAtTheEventThatEarnedIt() {
    var game = new SimulatedGame(IDLE).feed("ann", 200).pass(100);

    assertThat(game.deploy(IDLE, "hundred: {event: fed, target: 100}").paid())
        .containsExactly("ann hundred 1/1 backfill");
    assertThat(game.unlocks.get(0).getEvent()).isEqualTo("e99");
    assertThat(game.unlocks.get(0).getTime().toEpochMilli()).isEqualTo(Zoo.NOON + 100);
    assertThat(game.notices).isEmpty();
  }

  @Test
  void newTierIsAllThatAVeteranIsPaid() {
    var game = new SimulatedGame("a: {event: fed, target: 10}").feed("ann", 120);

    assertThat(game.deploy("a: {event: fed, tiers: [10, 100]}").paid())
        .containsExactly("ann a 1/1 live", "ann a 2/1 backfill");
  }

  @Test
  void raisedTargetTakesNothingBackAndPaysNothingAgain() {
    var game = new SimulatedGame("a: {event: fed, target: 10}").feed("ann", 15);
    game.deploy("a: {event: fed, target: 20}").settle();
    assertThat(game.progress("ann"))
        .extracting(Progress::status)
        .containsExactly(Progress.Status.UNLOCKED);

    assertThat(game.feed("ann", 10).paid()).containsExactly("ann a 1/1 live");
  }

  @Test
  void occurrencesCountOnFromTheHighestPaidHoweverLateTheBackfillReachesThem() {
    var game = new SimulatedGame("a: {event: fed, repeat: always, target: 100}").feed("ann", 300);
    game.deploy("a: {event: fed, repeat: always, target: 160}").feed("ann", 20);

    assertThat(game.paid()).hasSize(4).last().isEqualTo("ann a 1/4 live");
  }

  @Test
  void unchangedAchievementsStayLiveDuringABackfill() {
    String other = "other: {event: fed, where: item == 'fish'}";
    var game = new SimulatedGame(other).feed("ann", 3_000).pass(100);
    game.deploy(other, "all: {event: fed, target: 3001}")
        .feed("ann", game.now, Map.of("item", "fish"));

    assertThat(game.pass(100).winners("other")).containsExactly("ann");
    assertThat(game.winners("all")).isEmpty();
    assertThat(game.paid()).endsWith("ann all 1/1 live");
  }

  @Test
  void achievementThatIsPutBackPaysWhatWasMissed() {
    String rule = "a: {event: fed, repeat: always, target: 2}";
    var game = new SimulatedGame(IDLE, rule).feed("ann", 3).deploy(IDLE).feed("ann", 3);
    assertThat(game.paid()).containsExactly("ann a 1/1 live");

    assertThat(game.deploy(IDLE, rule).paid())
        .containsExactly("ann a 1/1 live", "ann a 1/2 backfill", "ann a 1/3 backfill");
  }

  @Test
  void newAchievementCountsFromWhenItsPrerequisiteWasEarned() {
    String first = "first: {event: fed, target: 5}";
    var game = new SimulatedGame(first).feed("ann", 9).feed("bo", 7);

    assertThat(
            game.deploy(first, "next: {event: fed, requires: [first], target: 3}")
                .settle()
                .winners("next"))
        .containsExactly("ann");
  }

  @Test
  void alreadyPaidBackfillPublishesNothingThenOrLater() {
    var game = new SimulatedGame(IDLE).feed("ann", 5).feed("bo", 2);
    Catalog next =
        Zoo.with("a: {event: fed, target: 3}", "race: {event: fed, first: 1}")
            .after(game.catalog(), Refolds.CHANGED);
    game.order(stored -> stored.nextDeploy(next, Author.UNKNOWN, true));
    game.settle().rebuild();

    assertThat(game.settle().feed("bo", 1).paid()).containsExactly("bo a 1/1 live");
  }

  @Test
  void alreadyPaidImportIsHeldAndWhatFollowsIsPaid() {
    var game = new SimulatedGame("a: {event: fed, tiers: [1, 2]}", "race: {event: fed, first: 1}");
    var begin = game.order(stored -> stored.nextBegin("old system", true));
    game.feed("ann", new RecordHeader(Import.HEADER, begin.token().getBytes(UTF_8)));
    game.order(stored -> stored.nextEnd(begin.sequence()));

    assertThat(game.settle().feed("ann", 1).feed("bo", 1).paid())
        .containsExactlyInAnyOrder("ann a 2/1 live", "bo a 1/1 live");
  }

  @Test
  void newRaceGoesToWhoeverWasFirstInHistoryThoughTheirPartitionLags() {
    String early = SimulatedGame.playerIn(0);
    var game = new SimulatedGame(IDLE).feed(early, 500).feed(SimulatedGame.playerIn(1), 500);
    game.players.get(0).paused = true;
    game.deploy(IDLE, "race: {event: fed, target: 500, first: 1}").pass(10_000);

    assertThat(game.paid()).containsExactly(early + " race 1/1 backfill #1");
  }

  @Test
  void placeStaysWithItsWinnerAndTheNextGoesToTheFirstOfTheOthers() {
    var game =
        new SimulatedGame("race: {event: fed, target: 3, first: 1}")
            .feed("ann", 1)
            .feed("bo", 3)
            .feed("cy", 2)
            .settle();

    assertThat(game.deploy("race: {event: fed, first: 2}").paid())
        .containsExactly("bo race 1/1 live #1", "ann race 1/1 backfill #2");
  }

  @Test
  void closedRankThatGainsPlacesPaysOnlyThose() {
    String rank =
        "best: {event: fed, where: amount > 0, rank: {close: {event: fed, where: amount == 0}, places: %d}}";
    var game = new SimulatedGame(rank.formatted(1)).feed("ann", 2).feed("bo", 3).feed("cy", 1);
    game.feed("server", game.now + 1, Map.of("amount", 0L));

    assertThat(game.settle().deploy(rank.formatted(2)).paid())
        .containsExactly("bo best 1/1 live #1", "ann best 1/1 backfill #2");
  }

  @Test
  void orderedBackfillWaitsForWhatTheEarlierRulesStillHaveToPay() {
    String goal = "goal: {event: fed, owner: \"'world'\", %s}";
    var game = new SimulatedGame(goal.formatted("target: 1000"));
    game.ordered.forEach(task -> task.paused = true);
    game.feed("ann", game.now, Map.of("amount", 2L));
    game.feed("ann", 1_000).pass(5_000).deploy(goal.formatted("where: amount == 2")).pass(5_000);

    assertThat(game.paid()).containsExactly("ann goal 1/1 live");
  }

  @Test
  void achievementThatBecomesOrderedCountsOn() {
    String rule = "a: {event: fed, repeat: always, target: %s}";
    var game = new SimulatedGame(rule.formatted("2")).feed("ann", 4);
    game.deploy(rule.formatted("3, ordered: true")).settle().feed("ann", 2).settle();

    assertThat(game.deploy(rule.formatted("7")).feed("ann", 1).paid())
        .containsExactly("ann a 1/1 live", "ann a 1/2 live", "ann a 1/3 live", "ann a 1/4 live");
  }

  @Test
  void resendStaysOneAfterRetentionHasTakenItsOriginal() {
    var game = new SimulatedGame(IDLE);
    Event original = game.feed(SimulatedGame.playerIn(0));
    game.settle().append(0, AvroForms.encode(original));
    MemoryLog log = game.settle().players.get(0).input;
    log.start = log.records.get(log.records.size() - 1).offset();

    assertThat(game.deploy(IDLE, "a: {event: fed}").paid()).isEmpty();
  }

  @Test
  void stateOfEarlierRulesIsDropped() {
    String rule = "set: {event: fed, distinct: item, target: %d}";
    String player = SimulatedGame.playerIn(0);
    var game = new SimulatedGame(rule.formatted(900));
    IntStream.range(0, 500)
        .forEach(item -> game.feed(player, game.now++, Map.of("item", "item number " + item)));
    long before = game.settle().players.get(0).bytesStored();
    IntStream.range(901, 905).forEach(target -> game.deploy(rule.formatted(target)).settle());

    assertThat(game.players.get(0).bytesStored()).isBetween(before, before + 200);
  }

  @Test
  void replayedPointerDoesNothing() {
    var game = new SimulatedGame("a: {event: fed, repeat: always}");
    game.amend(Amendment.grant("ann", "", "a", 1, List.of())).settle();
    game.append(
        Topics.partition("ann", SimulatedGame.PARTITIONS), game.commands.get(1).pointer().encode());

    assertThat(game.paid()).containsExactly("ann a 1/1 grant");
  }

  @Test
  void storedFormsOfABackfillAreTheGoldenOnes() throws IOException {
    var store = new MemoryStore();
    var admissions = new AdmissionIndex(store);
    var position = new Position(39, Zoo.NOON, -1);
    admissions.pointer(7, 2);
    admissions.note(9, false);
    admissions.note(11, false);
    admissions.backfill(1, position);
    admissions.save();
    var slices = new BackfillSlices(store);
    slices.add(300, 40);
    slices.write(store);

    var written = new ArrayList<String>();
    store.scan(
        new byte[0],
        (key, value) ->
            written.add(HexFormat.of().formatHex(key) + " " + HexFormat.of().formatHex(value)));
    assertThat(written).isEqualTo(golden(2));
    for (int version = 1; version <= 2; version++) {
      var read = new MemoryStore();
      for (String line : golden(version)) {
        String[] entry = line.split(" ", 2);
        read.put(HexFormat.of().parseHex(entry[0]), HexFormat.of().parseHex(entry[1]));
      }
      assertThat(new AdmissionIndex(read).passedOver(0)).isEqualTo(new AdmissionIndex.Run(9, 11));
      assertThat(new AdmissionIndex(read).backfills().get(1))
          .usingRecursiveComparison()
          .isEqualTo(position);
      assertThat(new BackfillSlices(read).all()).containsExactly(new BackfillSlices.Slice(300, 40));
    }
  }

  private List<String> golden(int version) throws IOException {
    try (var file = getClass().getResourceAsStream("/golden/backfill-v" + version + ".hex")) {
      return new String(file.readAllBytes(), UTF_8).lines().toList();
    }
  }

  @Test
  void ruleOnEveryUnlockButOneCountsTheOthersInItsBackfill() {
    String[] rules = {"a: {event: fed}", "b: {event: fed}", "c: {event: fed}"};
    var game = new SimulatedGame(rules).feed("ann", 1);
    game.deploy(
        rules[0],
        rules[1],
        rules[2],
        "set: {event: unlock, where: achievement != 'a' && achievement != 'set', target: 2}");

    assertThat(game.paid()).endsWith("ann set 1/1 backfill");
  }

  @Test
  void ruleOnUnlocksIsNotPaidAgainWhenWhatItCountedBecomesOrdered() {
    String bonus = "bonus: {event: unlock, repeat: always}";
    var game = new SimulatedGame("a: {event: fed}", bonus).feed("ann", 1);

    assertThat(game.deploy("a: {event: fed, ordered: true}", bonus).paid()).hasSize(2);
  }

  @Test
  void orderedAchievementThatIsPutBackCountsForRulesThatCameMeanwhile() {
    String race = "race: {event: fed, first: 1}";
    String fame = "fame: {event: unlock}";
    var game = new SimulatedGame(race).feed("ann", 1).settle().deploy(IDLE, fame).settle();

    assertThat(game.deploy(IDLE, fame, race).paid())
        .containsExactly("ann race 1/1 live #1", "ann fame 1/1 backfill");
  }
}
