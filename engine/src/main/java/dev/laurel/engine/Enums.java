package dev.laurel.engine;

import java.util.Locale;

/** Spells enum constants for users. */
public final class Enums {
  private Enums() {}

  /** As in a catalog or in JSON: {@code too_late}. */
  public static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** As in a sentence: {@code too late}. */
  public static String words(Enum<?> constant) {
    return key(constant).replace('_', ' ');
  }
}
