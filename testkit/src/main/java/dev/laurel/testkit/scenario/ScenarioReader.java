package dev.laurel.testkit.scenario;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.FormChecker;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import dev.laurel.engine.yaml.YamlReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

/** Reads scenario files, and checks every name in them against the catalog. */
final class ScenarioReader {
  // Each step that checks ordered progress replays the steps before it.
  private static final int MOST_STEPS = 1_000;

  private final Catalog catalog;
  private final Errors errors = new Errors();

  ScenarioReader(Catalog catalog) {
    this.catalog = catalog;
  }

  List<Scenario> read(List<CatalogFile> files) {
    var scenarios = new ArrayList<Scenario>();
    for (CatalogFile file : files) {
      for (Node document : YamlReader.read(file.name(), file.text(), errors)) {
        if (new FormChecker(errors).check(document, ScenarioGrammar.FILE, file.name())
            instanceof Mapping top) {
          for (Node.Entry entry : top.mapping("scenarios").entries().values()) {
            scenarios.add(scenario(entry, top));
          }
        }
      }
    }
    if (errors.any()) {
      throw LaurelException.invalid(errors.report());
    }
    return scenarios;
  }

  private Scenario scenario(Node.Entry entry, Mapping file) {
    Node written = entry.value();
    Mapping own = written instanceof Mapping mapping ? mapping : Mapping.empty(written.place());
    Mapping settings = overlay(file, own);
    List<Node> nodes = written instanceof Node.Items ? written.items() : own.items("steps");
    if (nodes.size() > MOST_STEPS) {
      errors.add(
          entry.key().place(), "A scenario may have 1,000 steps. Use `times`, or split this one.");
      nodes = List.of();
    }

    String player = Objects.requireNonNullElse(settings.text("player"), "ann");
    var stepEvents =
        new StepEvents(catalog, overlay(file.mapping("with"), own.mapping("with")), errors);
    var clock = new ScenarioClock(catalog.clock(), settings.get("start"), errors);
    var expectations = new Expectations(catalog, settings, errors);
    var corrections = new StepCorrections(catalog, errors);
    var steps = new ArrayList<Scenario.Step>();
    for (Node node : nodes) {
      if (node instanceof Mapping step) {
        checkKeys(step);
        List<String> players =
            step.has("player")
                ? step.items("player").stream().map(Node::text).toList()
                : List.of(player);
        List<Event> events = stepEvents.read(step, players, clock);
        StepCorrections.Correcting correcting = corrections.read(step, steps.size() + 1, players);
        players = correcting == null || step.has("player") ? players : correcting.players();
        steps.add(
            new Scenario.Step(
                step.place(),
                events,
                correcting == null ? null : correcting.command(),
                clock.latest(),
                expectations.unlocks(step, "unlocks", players),
                expectations.unlocks(step, "taken_back", players),
                step.has("notices") ? expectations.notices(step, players) : null,
                expectations.progress(step, players)));
      }
    }
    return new Scenario(entry.key().text(), entry.key().place(), steps, expectations::checks);
  }

  private void checkKeys(Mapping step) {
    if (step.has("at") && step.has("after")) {
      errors.add(step.placeOf("after"), "A step has either `at` or `after`. Remove one.");
    }
    if (step.has("event")) {
      return;
    }
    boolean hasOutcomes = step.has("at") || step.has("after") || StepCorrections.isIn(step);
    for (String key : List.of("with", "each", "times", "every", "id", "unlocks", "notices")) {
      if (step.has(key) && !(hasOutcomes && (key.equals("unlocks") || key.equals("notices")))) {
        errors.add(
            step.placeOf(key),
            "`%s` belongs in the step of its `event`. If that is the one above, remove this step's `-`."
                .formatted(key));
      }
    }
  }

  static Mapping overlay(Mapping below, Mapping above) {
    var entries = new LinkedHashMap<>(below.entries());
    entries.putAll(above.entries());
    return new Mapping(above.place(), entries);
  }
}
