package dev.laurel.log.interpreter;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.TakeBack;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one record gave, held back until its fold has ended well. */
public final class RecordOutputs implements Outputs {
  private record Placed(TakeBack takeBack, int outcomesBefore) {}

  private final List<Outcome> outcomes = new ArrayList<>();
  private final List<Placed> takeBacks = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  private final List<Result> results = new ArrayList<>();
  private @Nullable Event forwarded;
  private Admission admission = Admission.ADMITTED;

  /** What became of the record's event. A result of the ordered stage counts as admitted. */
  public Admission admission() {
    return admission;
  }

  public void admission(Admission verdict) {
    admission = verdict;
  }

  @Override
  public void unlock(Unlock unlock) {
    outcomes.add(unlock);
  }

  @Override
  public void notice(Notice notice) {
    outcomes.add(notice);
  }

  @Override
  public void takeBack(TakeBack takeBack) {
    takeBacks.add(new Placed(takeBack, outcomes.size()));
  }

  @Override
  public void problem(Event event, Problem problem) {
    problems.add(problem);
  }

  /** What a merge has for the players of any partition. */
  public List<Result> results() {
    return results;
  }

  /** A merged guest's event, as the main account's. It belongs in that one's partition. */
  public @Nullable Event forwarded() {
    return forwarded;
  }

  void forward(Event event) {
    forwarded = event;
  }

  public List<Outcome> outcomes() {
    return outcomes;
  }

  public List<TakeBack> takeBacks() {
    return takeBacks.stream().map(Placed::takeBack).toList();
  }

  /** Gives the outcomes and the take-backs in the order in which they came. */
  public void inOrder(Consumer<Outcome> onOutcome, Consumer<TakeBack> onTakeBack) {
    int next = 0;
    for (Placed placed : takeBacks) {
      while (next < placed.outcomesBefore()) {
        onOutcome.accept(outcomes.get(next++));
      }
      onTakeBack.accept(placed.takeBack());
    }
    while (next < outcomes.size()) {
      onOutcome.accept(outcomes.get(next++));
    }
  }

  public List<Problem> problems() {
    return problems;
  }

  public boolean isEmpty() {
    return outcomes.isEmpty() && takeBacks.isEmpty() && problems.isEmpty() && results.isEmpty();
  }

  public void clear() {
    admission = Admission.ADMITTED;
    outcomes.clear();
    takeBacks.clear();
    problems.clear();
    results.clear();
    forwarded = null;
  }
}
