package dev.laurel.log.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.engine.fold.Credit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetsTest {
  private static final Targets KNOWN =
      new Targets(
          Catalog.load(
              List.of(
                  new CatalogFile(
                      "zoo.yaml",
                      """
          game: zoo
          calendar: {timezone: Asia/Tokyo}
          events: {kill: {map: string, damage: int}}
          achievements:
            count: {event: kill, target: 9}
            least: {stats: {low: {event: kill, min: damage}}, progress: low <= 3}
            recent: {event: kill, within: 1d, target: 9}
            maps: {event: kill, distinct: map, of: [dust, inferno]}
            daily: {event: kill, period: day, repeat: once, target: 9}
            team: {event: kill, owner: map, share: true, target: 9}
            both: {stats: {kills: {event: kill}, harm: {event: kill, sum: damage}}}
          """))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count  | ''   | 1.5  |      | `count` needs a whole number above 0 as its amount
          count  | ''   | -3   |      | above 0
          count  | ''   | ''   | dust | Give an amount
          count  | harm | 3    |      | Leave the stat out
          least  | ''   | 3    |      | `least` takes no credit
          recent | ''   | 3    |      | `recent` takes no credit
          maps   | ''   | 3    |      | Give those, and no amount
          maps   | ''   | ''   | nuke | not in its `of`
          daily  | ''   | 3    |      | needs a scope of the day
          team   | ''   | 3    |      | is an owner's
          both   | ''   | 3    |      | Give the stat of `both` as `kills`
          both   | harm | much |      | The stat `harm` of `both` needs a whole number
          """)
  void creditThatDoesNotFitIsRefusedWithTheReason(
      String id, String stat, String amount, String value, String why) {
    var credit = new Credit(stat, amount, value == null ? List.of() : List.of(value));
    assertThatThrownBy(() -> KNOWN.credit(new Target("ann", id, null, List.of(), null), credit))
        .isInstanceOf(LaurelException.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-03-17", "17 March 2024", "17.03.2024", "2024-03-16T15:00:00Z"})
  void grantsTimeIsReadAsPeopleWriteItOnTheGamesClock(String time) {
    assertThat(KNOWN.check(grant(time)).time()).isEqualTo("2024-03-16T15:00:00Z");
  }

  @Test
  void grantsTimeThatIsUnclearOrAheadIsRefused() {
    assertThatThrownBy(() -> KNOWN.check(grant("01/02/2024"))).hasMessageContaining("--date-order");
    assertThat(KNOWN.check(grant("01/02/2024"), DateOrder.DMY).time()).startsWith("2024-01-31");
    assertThatThrownBy(() -> KNOWN.check(grant("9000-01-01"))).hasMessageContaining("and now");
  }

  private static Target grant(String time) {
    return new Target("ann", "count", null, List.of(), null, time);
  }
}
