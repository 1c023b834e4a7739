package dev.laurel.engine.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeployedTest {
  private static final String OTHER = "other: {event: login}\n";

  /** Achievements, and after a bar any top-level keys. */
  private static Catalog catalog(String written) {
    String[] parts = (written + " ¦ ").split("¦", -1);
    return Catalogs.load(Catalogs.text(OTHER + parts[0].strip(), parts[1].strip()));
  }

  /** The last of these is the new one. */
  private static List<String> refusals(String... catalogs) {
    return history(catalogs).refusals(catalog(catalogs[catalogs.length - 1])).stream()
        .map(Refusal::toString)
        .toList();
  }

  private static Deployed history(String... catalogs) {
    var deployed = new Deployed(catalog(catalogs[0]));
    for (int i = 1; i < catalogs.length - 1; i++) {
      deployed.add(catalog(catalogs[i]));
    }
    return deployed;
  }

  @Test
  void eachKindOfChangeIsToldApart() {
    String before =
        """
        same: {event: died}
        texts: {event: died, target: 2}
        rule: {event: bought, where: amount > least}
        heir: {event: login, requires: [rule]}
        gone: {event: built}
        ¦ constants: {least: 1}
        """;
    String after =
        """
        back: {event: lost}
        fresh: {event: claim}
        same: {event: "died"}  # reads the same
        texts: {event: died, target: 2, reward: {coins: 1}}
        rule: {event: bought, where: amount > least}
        heir: {event: login, requires: [rule]}
        ¦ constants: {least: 2}
        """;
    Deployed deployed = history("back: {event: lost}", before, after);

    assertThat(deployed.compare(catalog(after), Refolds.CHANGED).changes())
        .containsExactly(
            new Change("fresh", Change.Kind.ADDED),
            new Change("back", Change.Kind.PUT_BACK),
            new Change("rule", Change.Kind.CHANGED),
            new Change("heir", Change.Kind.DEPENDENT),
            new Change("texts", Change.Kind.REWORDED),
            new Change("gone", Change.Kind.REMOVED));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '⇒',
      quoteCharacter = '~',
      textBlock =
          """
          a: {event: kill, tiers: [10, 100]} ⇒ a: {event: kill, tiers: [10, 50, 100]} ⇒ [{target: 10, tier: 1}, {target: 50, tier: 3}, {target: 100, tier: 2}]
          a: {event: kill, tiers: [10, 100]} ⇒ a: {event: kill, target: 100.0} ⇒ [{target: 100, tier: 2}]
          a: {event: kill} ⇒ a: {event: kill, repeat: always} ⇒ `repeat` would change from `once` to `always`
          a: {event: kill} ⇒ a: {event: kill, per: match} ⇒ `per` would change from `none` to `match`
          a: {event: kill, per: damage / n} ¦ constants: {n: 2} ⇒ a: {event: kill, per: damage / n} ¦ constants: {n: 3} ⇒ with n = 3
          a: {event: kill, period: day, repeat: each} ⇒ a: {event: kill, period: month, repeat: each} ⇒ `period` would change
          a: {event: kill, owner: match} ⇒ a: {event: kill, owner: weapon} ⇒ `owner` would change
          a: {event: kill, owner: match} ⇒ a: {event: kill, owner: match, share: true} ⇒ `share` would change
          a: {event: kill, period: day, repeat: each} ⇒ a: {event: kill, period: day, repeat: each} ¦ calendar: {timezone: Asia/Tokyo} ⇒ from `UTC` to `Asia/Tokyo`
          a: {event: kill, per: event.day} ⇒ a: {event: kill, per: event.day, calendar: {day_starts: "04:00"}} ⇒ `day_starts` would change
          a: {event: kill, period: week, repeat: each} ⇒ a: {event: kill, period: week, repeat: each} ¦ calendar: {week_starts: sunday} ⇒ `week_starts` would change
          a: {event: login, period: day, repeat: each} ⇒ a: {event: login, period: day, repeat: each} ¦ calendar: {zone: zone} ⇒ `zone` would change
          a: {event: kill, target: 9} ⇒ b: {event: kill, tiers: [9, 99], points: 1} ⇒ `b` has the rule and a target of `a`
          a: {event: kill, from: 2027-01-01} ⇒ b: {event: kill, from: 2027-01-01} ⇒ a later `from`
          a: {event: kill, name: Ace} ⇒ b: {event: kill, where: headshot, name: Ace} ⇒ `b` has the name of `a`
          """)
  void editThatWouldChangePaidIdsIsRefusedEvenAfterARemoval(
      String before, String after, String expected) {
    assertThat(refusals(before, after)).singleElement().asString().contains(expected);
    assertThat(refusals(before, "", after)).singleElement().asString().contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '⇒',
      quoteCharacter = '~',
      textBlock =
          """
          a: {event: kill, target: 10} ⇒ a: {event: kill, tiers: [10, 100]}
          a: {event: kill, target: 10} ⇒ a: {event: died, target: 20}
          a: {event: kill, tiers: [10, 100]} ⇒ a: {event: kill, tiers: [10, {target: 50, tier: 3}, {target: 100, tier: 2}]}
          a: {event: kill, per: damage+1} ⇒ a: {event: kill, per: damage + 1, repeat: once}
          a: {event: kill, streak: day, target: 3} ⇒ a: {event: kill, streak: day, target: 3} ¦ calendar: {timezone: Asia/Tokyo}
          a: {event: kill, period: day, repeat: each} ⇒ a: {event: kill, period: day, repeat: each} ¦ calendar: {week_starts: sunday}
          a: {event: kill, period: day, repeat: each} ⇒ a: {event: kill, period: day, repeat: each, calendar: {timezone: UTC}} ¦ calendar: {timezone: Asia/Tokyo}
          a: {event: kill, name: Ace} ⇒ b: {event: kill, name: Ace, from: 2027-01-01}
          a: {event: kill, target: 10} ⇒ b: {event: kill, target: 100}
          a: {event: kill} ⇒ b: {event: died}
          """)
  void otherEditsPass(String before, String after) {
    assertThat(refusals(before, after)).isEmpty();
  }

  @Test
  void targetsThatSharedANumberCannotBothStay() {
    assertThat(
            refusals(
                "a: {event: kill, target: 10}",
                "a: {event: kill, target: 20}",
                "a: {event: kill, tiers: [10, 20]}"))
        .singleElement()
        .asString()
        .contains("10 and 20 have both been tier 1");
  }

  @Test
  void gameAndTheKeyThatAScopeIsReadFromCannotChange() {
    String text = Catalogs.text("a: {event: claim, per: match, repeat: each}", "");
    var deployed = new Deployed(Catalogs.load(text));

    assertThat(deployed.refusals(Catalogs.load(text.replace("game: test", "game: best"))))
        .singleElement()
        .asString()
        .contains("Write `game: test`");
    assertThat(
            deployed.refusals(
                Catalogs.load(
                    text.replace(
                        "claim: {match: string}", "claim: {match: {type: string, from: map}}"))))
        .singleElement()
        .asString()
        .contains("key for `match` in `claim` would change from `match` to `map`");
  }
}
