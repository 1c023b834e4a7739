package dev.laurel.log.interpreter;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import java.util.ArrayList;
import java.util.List;

/** What one record gave, held back until its fold has ended well. */
public final class RecordOutputs implements Outputs {
  private final List<Outcome> outcomes = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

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
  public void problem(Event event, Problem problem) {
    problems.add(problem);
  }

  public List<Outcome> outcomes() {
    return outcomes;
  }

  public List<Problem> problems() {
    return problems;
  }

  public boolean isEmpty() {
    return outcomes.isEmpty() && problems.isEmpty();
  }

  public void clear() {
    admission = Admission.ADMITTED;
    outcomes.clear();
    problems.clear();
  }
}
