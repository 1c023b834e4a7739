package dev.laurel.engine.measure;

import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Heard;
import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Shows one stat after each event, while its state is saved and evicted at random. */
final class Gauge {
  private final Heard heard = new Heard();
  private final Random random;
  private final PlayerStage stage;
  private int sent;

  Gauge(String stat, Random random) {
    this.random = random;
    // Every event that touches the stat unlocks, and captures it.
    String rule =
        "a: {stats: {it: {%s}}, progress: holder != '', repeat: always, keep: true, capture: {it: it}}";
    stage = new PlayerStage(Catalogs.of(rule.formatted(stat)), new WatchedStore(), heard);
  }

  /** The stat after an event that touches it; null is no value. */
  Object after(String type, long time, Map<String, ?> attributes) {
    return touched(type, time, PRESENT, attributes).get(0).context().get("it");
  }

  /** The one unlock of an event that touches the stat, or none. */
  List<Unlock> touched(String type, long time, long receipt, Map<String, ?> attributes) {
    heard.outcomes().clear();
    stage.accept(event("e" + ++sent, "ann", type, time, attributes), receipt);
    if (random.nextInt(10) == 0) {
      stage.save();
      stage.shrinkTo(0);
    }
    assertThat(heard.problems()).isEmpty();
    return heard.unlocks();
  }
}
