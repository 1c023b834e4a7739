package dev.laurel.engine.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DerivedIdsTest {
  private static final long LAP = fingerprint(Map.of("lap_km", 5.5, "clean", true));

  @Test
  void aDerivedIdNeverChanges() {
    assertThat(DerivedIds.id(LAP, 0)).isEqualTo("db397060abfbc48c-1");
    assertThat(DerivedIds.id(LAP, 1)).isEqualTo("db397060abfbc48c-2");
  }

  @Test
  void savingARowAnotherWayKeepsItsId() {
    assertThat(fingerprint(Map.of("Lap Km", "5,50", "CLEAN", "TRUE", "note", ""))).isEqualTo(LAP);
  }

  @Test
  void anotherValueGivesAnotherId() {
    assertThat(fingerprint(Map.of("lap_km", 55L, "clean", true))).isNotEqualTo(LAP);
    assertThat(fingerprint(Map.of("car", "007"))).isNotEqualTo(fingerprint(Map.of("car", "7")));
  }

  private static long fingerprint(Map<String, ?> attributes) {
    var event = new Event(EventDraft.NO_ID, "ann", "lap", 1000, Attributes.of(attributes));
    return DerivedIds.fingerprint(event, event.attributes().size(), Layout.TOPIC::isEnvelope);
  }
}
