package dev.laurel.testkit.scenario;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.yaml.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Compares what a scenario's steps caused with what they expect. */
final class ScenarioChecker {
  private final Scenario scenario;
  private final Catalog catalog;
  private final List<Scenario.Step> steps;

  ScenarioChecker(Scenario scenario, Catalog catalog) {
    this.scenario = scenario;
    this.catalog = catalog;
    steps = scenario.steps();
  }

  Verdict verdict() {
    var run = new ScenarioRun(catalog, steps);
    var ofProgress = new ArrayList<List<String>>();
    for (int i = 0; i < steps.size(); i++) {
      run.advance(1);
      ofProgress.add(progress(i, run));
    }
    run.finish();

    var proven = new HashSet<String>();
    for (int i = 0; i < steps.size(); i++) {
      Scenario.Step step = steps.get(i);
      List<String> found = outcomes(i, run.outcomesOf(i));
      found.addAll(ofProgress.get(i));
      if (!found.isEmpty()) {
        var lines = new ArrayList<String>();
        lines.add("%s: step %d, at %s".formatted(step.place(), i + 1, clock(step.now())));
        found.forEach(line -> lines.add("  " + line));
        return new Verdict(scenario, lines, proven);
      }
      step.unlocks().forEach(unlock -> proven.add(unlock.achievement()));
    }
    return new Verdict(scenario, List.of(), proven);
  }

  private List<String> progress(int index, ScenarioRun running) {
    Scenario.Step step = steps.get(index);
    if (step.progress().isEmpty()) {
      return List.of();
    }
    // Ordered achievements settle only at the end of a log, so play the steps so far as a whole
    // one.
    ScenarioRun run =
        catalog.anyOrdered()
            ? new ScenarioRun(catalog, steps.subList(0, index + 1)).finish()
            : running;
    return step.progress().stream()
        .flatMap(one -> one.differences(run.game().progress(one.holder(), step.now())).stream())
        .toList();
  }

  private List<String> outcomes(int index, ScenarioRun.StepOutcomes caused) {
    Scenario.Step step = steps.get(index);
    var lines = new ArrayList<String>();
    caused.problems().stream().limit(3).forEach(lines::add);
    var unlocks = new OutcomeMatcher(step.unlocks(), checked(caused.unlocks()));
    lines.addAll(unlocks.differences("unlock"));
    if (step.correction() == null) {
      lines.addAll(MissingUnlocks.explain(catalog, steps.subList(0, index + 1), unlocks.absent()));
    }

    lines.addAll(
        new OutcomeMatcher(step.takenBack(), checked(caused.takenBack())).differences("take-back"));
    List<ExpectedOutcome> notices = step.notices();
    if (notices != null) {
      List<OutcomeFields> actual = new ArrayList<>(checked(caused.notices()));
      if (!notices.isEmpty() && notices.stream().noneMatch(ScenarioChecker::isAboutProgress)) {
        actual.removeIf(notice -> "progress".equals(notice.values().get("kind")));
      }
      lines.addAll(new OutcomeMatcher(notices, actual).differences("notice"));
    }
    return lines;
  }

  private static boolean isAboutProgress(ExpectedOutcome notice) {
    Node kind = notice.fields().get("kind");
    return kind != null && kind.text().equals("progress");
  }

  private List<OutcomeFields> checked(List<OutcomeFields> all) {
    return all.stream().filter(one -> scenario.checks(one.achievement())).toList();
  }

  private String clock(long time) {
    return Instant.ofEpochMilli(time).atZone(catalog.clock().zone()).toOffsetDateTime().toString();
  }
}
