package dev.laurel.engine;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.measure.CustomMeasure;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Catalogs of a small game whose events most tests share. */
public final class Catalogs {
  /** One line each, so that the first achievement is on line {@link #FIRST_LINE}. */
  private static final String EVENTS =
      """
      game: test
      events:
        kill: {match: string, weapon: string, victim: string, damage: int, range: double, headshot: bool, labels: [string]}
        died: {match: string, killer: string}
        ended: {match: string, won: bool}
        claim: {match: string}
        login: {zone: string}
        bought: {item: string, amount: {type: int, default: 1}}
        built: {tile: string, borders: [string]}
        lost: {tile: string}
      achievements:
      """;

  public static final int FIRST_LINE = (int) EVENTS.lines().count() + 1;

  private Catalogs() {}

  /** The shared events with these achievements, then any other top-level keys. */
  public static String text(String achievements, String top) {
    return EVENTS + achievements.indent(2) + top;
  }

  public static Catalog of(String achievements) {
    return load(text(achievements, ""));
  }

  /** A whole catalog, in a file called {@code test.yaml}. */
  public static Catalog load(String text, CustomMeasure... plugins) {
    return Catalog.load(
        List.of(new CatalogFile("test.yaml", text)),
        Arrays.stream(plugins).collect(Collectors.toMap(CustomMeasure::name, Function.identity())));
  }
}
