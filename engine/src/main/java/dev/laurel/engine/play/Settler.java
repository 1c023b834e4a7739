package dev.laurel.engine.play;

import dev.laurel.engine.ordered.OrderedStage;
import java.util.List;

/** Drives the ordered stage to its end where no broker carries its records. */
public final class Settler {
  private Settler() {}

  /**
   * Runs rounds until one gives no result, since an unlock may count for another ordered
   * achievement.
   *
   * @param heapBytes for each of the stages
   * @param advance moves every player partition's watermark on, and hands its batches to the stages
   */
  public static void run(List<OrderedStage> stages, long heapBytes, Runnable advance) {
    long given;
    do {
      given = resultsGiven(stages);
      advance.run();
      stages.forEach(stage -> drain(stage, heapBytes));
    } while (resultsGiven(stages) > given);
  }

  /** Folds all that is settled now. */
  public static void drain(OrderedStage stage, long heapBytes) {
    stage.settle(
        work -> {
          stage.evictPast(heapBytes);
          return true;
        });
  }

  private static long resultsGiven(List<OrderedStage> stages) {
    return stages.stream().mapToLong(OrderedStage::resultsGiven).sum();
  }
}
