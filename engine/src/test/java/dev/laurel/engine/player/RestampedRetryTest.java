package dev.laurel.engine.player;

import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Events.event;
import static dev.laurel.engine.Events.time;
import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Heard;
import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.outcome.Admission;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RestampedRetryTest {
  private static final long MINUTE = 60_000;
  private static final Catalog CATALOG = Catalogs.of("idle: {event: claim}");

  private final WatchedStore store = new WatchedStore();
  private PlayerStage stage = new PlayerStage(CATALOG, store, new Heard());

  private Admission send(String id, long time, String attributes) {
    return stage.accept(event(id, "ann", "kill", time, attributes), PRESENT);
  }

  private void play(int events, long from, long every) {
    for (int i = 0; i < events; i++) {
      long time = from + i * every;
      assertThat(stage.accept(event("k" + time, "ann", "kill", time, Map.of()), PRESENT))
          .isEqualTo(Admission.ADMITTED);
    }
  }

  @Test
  void batchOfSeventeenIsRejectedWhole() {
    IntStream.range(0, 17).forEach(i -> send("b" + i, START, "damage: 1"));
    assertThat(IntStream.range(0, 17).mapToObj(i -> send("b" + i, START + MINUTE, "damage: 1")))
        .containsOnly(Admission.REJECTED);
  }

  @Test
  void idMayComeAgainWithOtherAttributesOrAfterFifteenMinutes() {
    List.of("a", "b", "c", "d").forEach(id -> send(id, START, "weapon: Aa"));
    play(16, START, 1);
    assertThat(send("a", START + 15 * MINUTE, "weapon: Aa")).isEqualTo(Admission.REJECTED);
    assertThat(send("b", START - 15 * MINUTE, "weapon: Aa")).isEqualTo(Admission.REJECTED);
    assertThat(send("c", START + 15 * MINUTE + 1, "weapon: Aa")).isEqualTo(Admission.ADMITTED);
    assertThat(send("d", START + 1, "weapon: BB")).isEqualTo(Admission.ADMITTED);
  }

  @Test
  void orderOfAttributesAndFormOfNumbersDoNotMatter() {
    send("a", START, "damage: 3, labels: [x, z], range: 0.5, headshot: true");
    play(16, START, 1);
    assertThat(send("a", START + 1, "headshot: true, range: 0.5, labels: [x, z], damage: 3.0"))
        .isEqualTo(Admission.REJECTED);
  }

  @Test
  void clockAheadDoesNotCutTheHourShort() {
    stage.accept(event("a", "ann", "kill", START, ""), START);
    IntStream.range(0, 16)
        .forEach(
            i ->
                stage.accept(
                    event("b" + i, "ann", "kill", START + 90 * MINUTE, ""), START + 30 * MINUTE));
    assertThat(stage.accept(event("a", "ann", "kill", START + 1, ""), START + 30 * MINUTE))
        .isEqualTo(Admission.REJECTED);
  }

  @Test
  void retryAmongAHundredThousandReadsAFewPagesAndAllAreDroppedLater() {
    play(100_000, START, 5);
    stage.save();
    long busy = store.bytes();
    store.resetCounts();
    stage = new PlayerStage(CATALOG, store, new Heard());
    assertThat(send("k" + (START + 50), START + 10 * MINUTE, "")).isEqualTo(Admission.REJECTED);
    assertThat(store.reads).isLessThan(10);

    send("later", START + 120 * MINUTE, "");
    stage.save();
    assertThat(busy - store.bytes()).isGreaterThan(790_000);
    stage.shrinkTo(0);
    assertThat(stage.weight()).isZero();
  }
}
