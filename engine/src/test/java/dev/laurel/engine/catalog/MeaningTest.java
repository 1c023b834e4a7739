package dev.laurel.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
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

  private static boolean keepsMeaning(String catalog, String from, String to) {
    assertThat(catalog).contains(from);
    return Catalogs.load(catalog)
        .meaning()
        .equals(Catalogs.load(catalog.replace(from, to)).meaning());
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
          """)
  void rewordingKeepsTheMeaning(String from, String to) {
    assertThat(keepsMeaning(CATALOG, from, to)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '⇒',
      textBlock =
          """
          game: zoo ⇒ game: farm
          UTC ⇒ Asia/Tokyo
          least: 3 ⇒ least: 4
          points: 4 ⇒ points: 3
          pick: 1 ⇒ pick: 2
          default: 1 ⇒ default: 2
          name: string ⇒ name: int
          amount > least ⇒ amount >= least
          sum: amount ⇒ max: amount
          target: 10 ⇒ target: 11
          target: 10 ⇒ target: 10, within: 1d
          target: 10 ⇒ tiers: [10, 20]
          {target: 2, name ⇒ {target: 3, name
          {target: 2, name ⇒ {target: 2, tier: 5, name
          event: fed, target: 2 ⇒ event: fed, target: 3
          repeat: each ⇒ repeat: once
          walker: ⇒ runner:
          requires: [feeder] ⇒ requires: [walker]
          meals: {event: fed, target: 2}, exits: {event: left} ⇒ exits: {event: left}, meals: {event: fed, target: 2}
          """)
  void anyChangeToWhatIsCountedChangesIt(String from, String to) {
    assertThat(keepsMeaning(CATALOG, from, to)).isFalse();
  }

  @Test
  void pointsAndTagsAreMeaningOnceARuleReadsThem() {
    assertThat(keepsMeaning(READS_PAYMENTS, "points: 7", "points: 8")).isFalse();
    assertThat(keepsMeaning(READS_PAYMENTS, "[food]", "[drink]")).isFalse();
    assertThat(keepsMeaning(READS_PAYMENTS, "coins: 1", "coins: 2")).isTrue();
  }
}
