package dev.laurel.testkit.scenario;

import static java.util.stream.Collectors.toSet;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.TraceStep;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says why a step did not unlock something, from what its events did to that achievement. */
final class MissingUnlocks {
  private MissingUnlocks() {}

  /** A line for each achievement, about the last of the steps. */
  static List<String> explain(Catalog catalog, List<Scenario.Step> steps, List<String> absent) {
    if (absent.isEmpty()) {
      return List.of();
    }
    Scenario.Step step = steps.get(steps.size() - 1);
    Set<String> sent = step.events().stream().map(Event::id).collect(toSet());
    var last = new HashMap<String, TraceStep>();
    var run = new ScenarioRun(catalog, steps);
    run.game()
        .explain(
            traced -> {
              if (sent.contains(traced.event().id())) {
                last.merge(traced.achievement().id(), traced, MissingUnlocks::moreInformative);
              }
            });
    run.finish();
    return absent.stream().map(id -> "why not " + id + ": " + reason(last.get(id))).toList();
  }

  /** Within one event, what a matching trigger did explains more than a trigger that missed. */
  private static TraceStep moreInformative(TraceStep earlier, TraceStep later) {
    return later instanceof TraceStep.Missed && earlier.event().equals(later.event())
        ? earlier
        : later;
  }

  private static String reason(@Nullable TraceStep traced) {
    if (traced instanceof TraceStep.Missed missed) {
      return "`%s` was not true for %s"
          .formatted(missed.clause(), OutcomeFields.show(missed.values()));
    }
    if (traced instanceof TraceStep.Stopped stopped) {
      return stopped.reason();
    }
    return traced instanceof TraceStep.Folded folded
        ? standing(folded.after())
        : "no event of this step reached it";
  }

  private static String standing(Progress progress) {
    var text =
        new StringBuilder(
            "%s is at %s of %s"
                .formatted(
                    progress.holder(),
                    OutcomeFields.show(progress.progress()),
                    OutcomeFields.show(progress.target())));
    if (!progress.scope().isEmpty()) {
      text.append(" in ").append(OutcomeFields.show(progress.scope()));
    }
    if (progress.status() != Progress.Status.IN_PROGRESS) {
      text.append(", ").append(OutcomeFields.word(progress.status()));
    }
    for (Progress.StatValue stat : progress.stats()) {
      if (!progress.achievement().inline()) {
        text.append(", ")
            .append(stat.stat().name())
            .append(" = ")
            .append(OutcomeFields.show(stat.value()));
      }
      if (!stat.missing().isEmpty()) {
        text.append(", lacking ").append(OutcomeFields.show(stat.missing()));
      }
    }
    return text.toString();
  }
}
