package dev.laurel.engine.achievement;

import java.util.List;

/** The values of progress at which a player is told something: percentages of a tier, then all. */
public final class Milestones {
  private static final int[] PERCENTAGES = {25, 50, 75, 90, 100};

  /** How many come before a tier's target. */
  public static final int ON_THE_WAY = PERCENTAGES.length - 1;

  private Milestones() {}

  public static int percentage(int milestone) {
    return PERCENTAGES[milestone];
  }

  /**
   * Each milestone of each tier, lowered a little so that rounding cannot hide that it was passed.
   */
  public static double[] of(List<Tier> tiers) {
    double[] nearly = new double[tiers.size() * PERCENTAGES.length];
    for (int i = 0; i < nearly.length; i++) {
      double target = tiers.get(i / PERCENTAGES.length).target().doubleValue();
      nearly[i] = target / 100 * PERCENTAGES[i % PERCENTAGES.length] * (1 - 1e-9) - 1e-8;
    }
    return nearly;
  }
}
