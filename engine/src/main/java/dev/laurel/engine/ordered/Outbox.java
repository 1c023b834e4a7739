package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Fold;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import java.util.List;
import java.util.function.Consumer;

/** Makes {@link Result}s of what the fold gives, each with the id by which a repeat is known. */
record Outbox(
    int partition, Agenda agenda, Erasures erasures, Fold fold, Consumer<Result> results) {

  /** Keeps what the fold has done, and sends what came of it. Returns how much that was. */
  int send(Achievement achievement, Lineage ofCause) {
    List<Outcome> outcomes = fold.outcomes();
    int count = outcomes.size();
    for (int i = 0; i < count; i++) {
      Outcome outcome = outcomes.get(i);
      if (ofCause.origin().history() && !(outcome instanceof Unlock)) {
        continue;
      }
      String id = outcome instanceof Unlock unlock ? unlock.id() : newId();
      results.accept(
          new Result.Told(
              id, outcome, ofCause.through(achievement), erasures.life(outcome.player())));
    }
    fold.keep();
    return count;
  }

  void report(Event event, Problem problem) {
    results.accept(new Result.Reported(newId(), event, problem));
    fold.keep();
  }

  private String newId() {
    return partition + ":" + agenda.track() + ":" + agenda.serial();
  }
}
