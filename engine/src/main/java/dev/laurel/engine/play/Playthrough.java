package dev.laurel.engine.play;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.TraceStep;
import dev.laurel.engine.ordered.Standings;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import dev.laurel.engine.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A log that fits in memory, folded as a file is: every event, then {@link #finish}. */
public final class Playthrough {
  private final Dispatch dispatch;
  private final PlayerStage players;
  private final FileEnd ending;
  private final long present;

  /** Events are received at {@code present}, in epoch milliseconds. */
  public Playthrough(Catalog catalog, Outputs outputs, long present) {
    this.present = present;
    var store = new MemoryStore();
    dispatch = new Dispatch(catalog, 0, 1);
    players = new PlayerStage(catalog, store, outputs, dispatch);
    ending =
        new FileEnd(
            catalog,
            store,
            1,
            (result, importId) -> players.accept(result, new Arrival(present, importId)));
  }

  public void explain(Consumer<TraceStep> steps) {
    players.explain(steps);
    ending.stage().explain(steps);
  }

  public Admission accept(Event event) {
    return players.accept(event, new Arrival(present, FileEnd.FILE));
  }

  /** Ends the log: ordered achievements are folded, and time runs on to the present. */
  public void finish() {
    ending.run(List.of(dispatch), present, Long.MAX_VALUE);
  }

  /** Every scope that a player or owner has touched, as it stands at a time. */
  public List<Progress> progress(String holder, long now) {
    var all = new ArrayList<>(players.progress(holder, now));
    all.addAll(standings().progress(holder, now));
    return all;
  }

  public Standings standings() {
    return ending.stage().standings();
  }
}
