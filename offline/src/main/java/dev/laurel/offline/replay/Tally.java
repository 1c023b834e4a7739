package dev.laurel.offline.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.row.Row;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Takes the results of a replay, however it is run, counts them and passes them on. */
public final class Tally {
  /** Hears of each result as it comes. */
  public interface Listener {
    void unlock(Unlock unlock);

    /** {@code where} is a file and line, or whatever else tells which event it was. */
    void problem(String where, Problem problem);

    /** Nothing more may come for a while. */
    default void flush() {}
  }

  private final Listener listener;
  private final UndeclaredNames undeclared;
  private final Map<Reason, Long> problems = new EnumMap<>(Reason.class);
  private final Map<String, Long> unlocks = new LinkedHashMap<>();
  private final Map<String, Long> withoutValue = new TreeMap<>();
  private long rows;
  private long resends;

  public Tally(Catalog catalog, Layout layout, Listener listener) {
    this.listener = listener;
    this.undeclared = new UndeclaredNames(catalog.events(), layout);
    catalog.achievements().forEach(achievement -> unlocks.put(achievement.id(), 0L));
  }

  /** These rows have been read. */
  public void read(List<Row> batch) {
    rows += batch.size();
    for (Row row : batch) {
      if (row instanceof Row.Good good) {
        undeclared.count(good.event());
      }
    }
  }

  void found(Finding finding) {
    if (finding instanceof Finding.Unlocked unlocked) {
      unlock(unlocked.unlock());
    } else if (finding instanceof Finding.Faulty faulty) {
      problem(faulty.where(), faulty.problem());
    }
  }

  public void unlock(Unlock unlock) {
    unlocks.merge(unlock.achievement(), 1L, Long::sum);
    listener.unlock(unlock);
  }

  public void problem(String where, Problem problem) {
    problems.merge(problem.reason(), 1L, Long::sum);
    listener.problem(where, problem);
  }

  public void resends(long count) {
    resends += count;
  }

  public void withoutValue(String achievement, long count) {
    if (count > 0) {
      withoutValue.merge(achievement, count, Long::sum);
    }
  }

  void flush() {
    listener.flush();
  }

  public Summary summary() {
    return new Summary(
        rows,
        resends,
        new EnumMap<>(problems),
        undeclared.types(),
        undeclared.attributes(),
        undeclared.lookalikes(),
        new LinkedHashMap<>(unlocks),
        new TreeMap<>(withoutValue));
  }
}
