package dev.laurel.engine.play;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Step;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.MemoryStore;
import java.util.List;
import java.util.function.Consumer;

/** A log that fits in memory, folded as a file is: every event, then {@link #finish}. */
public final class Playthrough {
  private final PlayerStage players;
  private final long present;

  /** Events are received at {@code present}, in epoch milliseconds. */
  public Playthrough(Catalog catalog, Outputs outputs, long present) {
    players = new PlayerStage(catalog, new MemoryStore(), outputs);
    this.present = present;
  }

  public void explain(Consumer<Step> steps) {
    players.explain(steps);
  }

  public Admission accept(Event event) {
    return players.accept(event, present);
  }

  /** Ends the log, and lets time run on to the present. */
  public void finish() {
    players.save();
  }

  /** Every scope that a player or owner has touched, as it stands at a time. */
  public List<Progress> progress(String holder, long now) {
    return players.progress(holder, now);
  }
}
