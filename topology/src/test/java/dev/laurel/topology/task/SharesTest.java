package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.schemas.Unlock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharesTest {
  private static final String GOAL = "a: {event: fed, owner: item, share: true, points: 5, %s}";
  private static final String COUNTER = "counter: {event: unlock, repeat: always}";

  @Test
  void playerWhoChangesGuildIsPaidOnceAndHasOneUnlockEvent() {
    var game = new SimulatedGame(GOAL.formatted("target: 2"), COUNTER);
    game.feedItem("owls", "ann", "bo").feedItem("foxes", "ann", "cy").rebuild().settle();

    assertThat(game.winners("a")).containsExactlyInAnyOrder("ann", "bo", "cy");
    assertThat(game.winners("counter")).containsExactlyInAnyOrder("ann", "bo", "cy");
    assertThat(game.account("ann").points()).isEqualTo(5);
    assertThat(game.holders("a", 1)).isEqualTo(3);
  }

  @Test
  void idIsTheSameWhicheverOwnerComesFirst() {
    var owls = new SimulatedGame(GOAL.formatted("target: 1")).feedItem("owls", "ann");
    var foxes = new SimulatedGame(GOAL.formatted("target: 1")).feedItem("foxes", "ann");

    assertThat(owls.unlocks.get(0).getId()).isEqualTo(foxes.unlocks.get(0).getId());
    assertThat(owls.unlocks.get(0).getOwner()).isEqualTo("owls");
  }

  @Test
  void backfillThatCompletesASecondGuildPaysOnlyItsOtherMembers() {
    var game = new SimulatedGame(GOAL.formatted("target: 3"));
    game.feedItem("owls", "ann", "ann", "ann").feedItem("foxes", "ann", "cy");

    assertThat(game.deploy(GOAL.formatted("target: 2")).paid())
        .containsExactly("ann a 1/1 live", "cy a 1/1 backfill");
  }

  @Test
  void secondGuildTakesItsPlaceInARaceThoughItsMemberIsNotPaidAgain() {
    var game = new SimulatedGame(GOAL.formatted("first: 2"));
    game.feedItem("owls", "ann").feedItem("foxes", "ann").feedItem("bats", "bo");

    assertThat(game.paid()).containsExactly("ann a 1/1 live #1");
  }

  @Test
  void eachRoundAfterARelockPaysOnceInWhicheverOrderGuildsReachIt() {
    var game =
        new SimulatedGame(
            GOAL.formatted("where: amount > 0, relock: {event: fed, where: amount == 0}"));
    game.feedItem("owls", "bo").feed("server", game.now, Map.of("item", "owls", "amount", 0L));
    game.settle().feedItem("owls", "ann").feedItem("foxes", "ann");
    game.feed("server", game.now, Map.of("item", "foxes", "amount", 0L));

    assertThat(game.settle().feedItem("foxes", "ann").paid())
        .containsExactly("bo a 1/1 live", "ann a 1/2 live", "ann a 1/1 live");
  }

  @Test
  void erasedPlayerEarnsTheShareAnewOnceAndUnderANewId() {
    var game = new SimulatedGame(GOAL.formatted("target: 1")).feedItem("owls", "ann");
    game.amend(Amendment.erase("ann")).settle().feedItem("foxes", "ann").feedItem("bats", "ann");

    assertThat(game.paid()).containsExactly("ann a 1/1 live", "ann a 1/2 live");
    assertThat(game.unlocks).extracting(Unlock::getId).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void revokeTakesOnlyThatPlayersShareAndTheGoalGoesOn(boolean refolded) {
    var game = new SimulatedGame(GOAL.formatted("tiers: [2, 4]")).feedItem("world", "ann", "bo");
    game.amend(revoke("ann", "", 1));
    (refolded ? game.rebuild() : game).settle().feedItem("world", "ann", "cy");

    assertThat(game.paid())
        .containsExactlyInAnyOrder(
            "ann a 1/1 live", "bo a 1/1 live", "bo a 2/1 live", "cy a 2/1 live");
    assertThat(game.amended()).containsExactly("ann a 1 revoked");
    assertThat(game.tiers("ann", "a")).isEmpty();
    assertThat(game.account("ann").points()).isZero();
    assertThat(game.tiers("bo", "a")).containsExactly(1, 2);
    assertThat(game.holders("a", 1)).isEqualTo(1);
  }

  @Test
  void revokeOfOneScopesShareLeavesTheOthers() {
    var game =
        new SimulatedGame(
            "a: {event: fed, owner: \"'world'\", share: true, per: item, repeat: each}");
    game.feedItem("fish", "ann").feedItem("hay", "ann").amend(revoke("ann", "", 1, "fish"));
    assertThat(game.holders("a", 1)).isEqualTo(1);

    game.amend(revoke("ann", "", 1, "hay"));
    assertThat(game.holders("a", 1)).isZero();
    assertThat(game.amend(grant("ann", "", 1, "fish")).paid()).hasSize(2);
    assertThat(game.tiers("ann", "a")).containsExactly(1);
  }

  @Test
  void grantPaysOnlyThatPlayerAndTheGoalPaysThemNoMore() {
    var game = new SimulatedGame(GOAL.formatted("tiers: [2, 3]"), COUNTER).feedItem("world", "bo");
    game.amend(grant("ann", "", 1)).settle().rebuild().settle();
    assertThat(game.paid()).containsExactly("ann a 1/1 grant", "ann counter 1/1 grant");

    game.feedItem("world", "ann");
    assertThat(game.winners("a")).containsExactly("ann", "bo");
  }

  @Test
  void shareThatIsGrantedBackIsHeldAgainAndNoRefoldRestoresTheTierAbove() {
    var game = new SimulatedGame(GOAL.formatted("tiers: [2, 3]"));
    game.amend(grant("ann", "", 2)).settle().amend(revoke("ann", "", 1)).settle();
    game.amend(grant("ann", "", 1)).settle().rebuild();

    assertThat(game.paid()).containsExactly("ann a 1/1 grant", "ann a 2/1 grant");
    assertThat(game.amended()).endsWith("ann a 1 restored");
    assertThat(game.tiers("ann", "a")).containsExactly(1);
    assertThat(game.holders("a", 1)).isEqualTo(1);
  }

  @Test
  void revokeOfTheOwnerStopsTheGoalAndItsGrantBackPaysNoOneAgain() {
    var game = new SimulatedGame(GOAL.formatted("tiers: [2, 4]")).feedItem("world", "ann", "bo");
    game.amend(revoke("", "world", 1)).settle().feedItem("world", "ann", "ann", "ann", "ann");
    assertThat(game.holders("a", 1)).isEqualTo(2);

    assertThat(game.amend(grant("", "world", 1)).paid()).hasSize(2);
    assertThat(game.amended()).containsExactly(" a 1 revoked of world", " a 1 restored of world");
    assertThat(game.feedItem("world", "ann").rebuild().paid())
        .hasSize(3)
        .endsWith("ann a 2/1 live");
    assertThat(game.rarity().players()).isEqualTo(2);
  }

  @Test
  void grantToTheOwnerPaysAllWhoHaveTakenPart() {
    var game = new SimulatedGame(GOAL.formatted("target: 9")).feedItem("world", "ann", "bo");

    assertThat(game.amend(grant("", "world", 1)).paid())
        .containsExactlyInAnyOrder("ann a 1/1 grant", "bo a 1/1 grant");
  }

  private static Amendment grant(String player, String owner, int tier, String... scope) {
    return Amendment.grant(player, owner, "a", tier, List.of(scope));
  }

  private static Amendment revoke(String player, String owner, int tier, String... scope) {
    return Amendment.revoke(player, owner, "a", tier, List.of(scope));
  }
}
