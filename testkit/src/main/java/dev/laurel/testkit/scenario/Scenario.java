package dev.laurel.testkit.scenario;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.yaml.Place;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A named list of steps, played from an empty game. */
public final class Scenario {
  /**
   * Events, a correction or time passing, and what should come of that.
   *
   * @param now the latest time so far, once its events are sent
   * @param notices null if they are not checked
   */
  record Step(
      Place place,
      List<Event> events,
      StepCorrections.@Nullable Maker correction,
      long now,
      List<ExpectedOutcome> unlocks,
      List<ExpectedOutcome> takenBack,
      @Nullable List<ExpectedOutcome> notices,
      List<ExpectedProgress> progress) {}

  private final String name;
  private final Place place;
  private final List<Step> steps;
  private final Predicate<String> checked;

  Scenario(String name, Place place, List<Step> steps, Predicate<String> checked) {
    this.name = name;
    this.place = place;
    this.steps = List.copyOf(steps);
    this.checked = checked;
  }

  /**
   * Every scenario in the files.
   *
   * @throws LaurelException with every error in them
   */
  public static List<Scenario> read(List<CatalogFile> files, Catalog catalog) {
    return new ScenarioReader(catalog).read(files);
  }

  public String name() {
    return name;
  }

  public Place place() {
    return place;
  }

  /** Plays it against the catalog that it was read with. */
  public Verdict play(Catalog catalog) {
    return new ScenarioChecker(this, catalog).verdict();
  }

  List<Step> steps() {
    return steps;
  }

  boolean checks(String achievement) {
    return checked.test(achievement);
  }
}
