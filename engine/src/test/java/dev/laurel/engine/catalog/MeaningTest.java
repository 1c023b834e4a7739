package dev.laurel.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.Catalogs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeaningTest {
  private static final String CATALOG =
      """
      game: zoo
      calendar: {timezone: UTC}
      constants: {least: 3, rank: {points: 4}}
      rotations: {daily: {pick: 1}}
      events:
        fed: {amount: {type: int, default: 1}, name: string}
        left: {}
      achievements:
        feeder: {event: fed, where: amount > least, sum: amount, target: 10, name: Feeder, icon: a.png, points: 5, tags: [food], reward: {coins: 1}}
        walker: {event: left, period: day, repeat: each, rotation: daily, tiers: [1, {target: 2, name: Far, points: 7}]}
        both: {stats: {meals: {event: fed, target: 2}, exits: {event: left}}, requires: [feeder], description: Do both.}
      """;
  private static final String READS_PAYMENTS =
      CATALOG + "  score: {event: unlock, where: \"'food' in tags\", sum: points, target: 99}\n";

  private static List<String> refolded(String catalog, String from, String to) {
    assertThat(catalog).contains(from);
    return Catalogs.load(catalog.replace(from, to))
        .after(Catalogs.load(catalog), Refolds.CHANGED)
        .refolded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '⇒',
      textBlock =
          """
          name: Feeder ⇒ name: {en: Feeder, de: Fütterer}
          name: Far ⇒ name: Further
          Do both. ⇒ Do them both.
          a.png ⇒ b.png
          points: 5 ⇒ points: 6
          points: 7 ⇒ points: 8, reward: {gems: 1}
          coins: 1 ⇒ coins: 2
          [food] ⇒ [drink]
          sum: amount, target: 10 ⇒ target: 10, sum: "amount"
          game: zoo ⇒ game: zoo # ours
          points: 4 ⇒ points: 3
          name: string ⇒ name: int
          """)
  void rewordingKeepsTheMeaning(String from, String to) {
    assertThat(refolded(CATALOG, from, to)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '⇒',
      textBlock =
          """
          UTC ⇒ Asia/Tokyo ⇒ walker
          least: 3 ⇒ least: 4 ⇒ feeder both
          default: 1 ⇒ default: 2 ⇒ feeder both
          amount > least ⇒ amount >= least ⇒ feeder both
          sum: amount ⇒ max: amount ⇒ feeder both
          target: 10 ⇒ target: 11 ⇒ feeder both
          target: 10 ⇒ target: 10, within: 1d ⇒ feeder both
          target: 10 ⇒ target: 10, from: 2027-01-01 ⇒ feeder both
          target: 10 ⇒ tiers: [10, 20] ⇒ feeder both
          {target: 2, name ⇒ {target: 3, name ⇒ walker
          {target: 2, name ⇒ {target: 2, tier: 5, name ⇒ walker
          event: fed, target: 2 ⇒ event: fed, target: 3 ⇒ both
          repeat: each ⇒ repeat: once ⇒ walker
          walker: ⇒ runner: ⇒ runner
          requires: [feeder] ⇒ requires: [walker] ⇒ both
          meals: {event: fed, target: 2}, exits: {event: left} ⇒ exits: {event: left}, meals: {event: fed, target: 2} ⇒ both
          """)
  void changeRefoldsWhatReadsItAndWhatDependsOnThat(String from, String to, String ids) {
    assertThat(refolded(CATALOG, from, to)).containsExactly(ids.split(" "));
  }

  @Test
  void repricingRefoldsNoRuleThatReadsWhatWasPaid() {
    assertThat(refolded(READS_PAYMENTS, "points: 7", "points: 8")).isEmpty();
    assertThat(refolded(READS_PAYMENTS, "[food]", "[drink]")).isEmpty();
    assertThat(refolded(READS_PAYMENTS, "coins: 1", "coins: 2")).isEmpty();
  }

  @Test
  void editRefoldsNoRuleOnItsUnlocks() {
    String catalog =
        CATALOG
            + "  set: {event: unlock, distinct: achievement, of: [walker]}\n  one: {event: unlock, where: achievement == 'feeder'}\n";

    assertThat(refolded(catalog, "pick: 1", "pick: 2")).isEmpty();
    assertThat(refolded(catalog, "{target: 2, name", "{target: 3, name")).containsExactly("walker");
    assertThat(refolded(catalog, "least: 3", "least: 4")).containsExactly("feeder", "both");
  }

  @Test
  void refoldFoldsWhatItNeedsAgainAsShadows() {
    Catalog next =
        Catalogs.load(CATALOG.replace("target: 2}, exits", "target: 3}, exits"))
            .after(Catalogs.load(CATALOG), Refolds.CHANGED);

    assertThat(next.layout().shadows()).containsOnlyKeys("feeder");
  }

  @Test
  void removalRefoldsNothing() {
    Catalog without = Catalogs.load(READS_PAYMENTS.replaceAll("  walker.*\n", ""));
    Catalog deployed = Catalogs.load(READS_PAYMENTS);

    assertThat(without.after(deployed, Refolds.CHANGED).refolded()).isEmpty();
  }

  @Test
  void orderedAchievementCannotLoseItsRank() {
    String goal = "goal: {event: kill, owner: match, per: match, repeat: each%s}";
    Catalog ranked = Catalogs.of(goal.formatted(", rank: {close: died}"));

    assertThatThrownBy(() -> Catalogs.of(goal.formatted("")).after(ranked, Refolds.CHANGED))
        .hasMessageContaining("`rank`");
  }

  @Test
  void orderedAchievementCannotComeToNeedItsHoldersTogether() {
    String goal = "goal: {event: kill, owner: match, target: 5%s}";
    Catalog apart = Catalogs.of(goal.formatted(""));
    Catalog together = Catalogs.of(goal.formatted(", first: 1"));

    assertThat(apart.after(together, Refolds.CHANGED).achievement("goal").binding().route())
        .isEqualTo(together.achievement("goal").binding().route());
    assertThatThrownBy(() -> together.after(apart, Refolds.CHANGED)).hasMessageContaining("new id");
  }
}
