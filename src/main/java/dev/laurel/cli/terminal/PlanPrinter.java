package dev.laurel.cli.terminal;

import static dev.laurel.output.SummaryText.count;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Plan;
import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.change.Change;
import dev.laurel.engine.change.LostLog;
import dev.laurel.engine.change.Refusal;
import dev.laurel.offline.report.Forecast;
import dev.laurel.output.OutputColumn;
import dev.laurel.output.Printer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints a catalog's changes beside what they would pay, for {@code plan} and its kin. */
public record PlanPrinter(Terminal terminal, FormatOption format) {
  private record Line(String change, @Nullable String achievement, Forecast.@Nullable Gain gain) {}

  private static final List<OutputColumn<Line>> COLUMNS =
      List.of(
          OutputColumn.of("change", Line::change),
          OutputColumn.of("achievement", Line::achievement),
          gained("players", Forecast.Gain::players),
          gained("unlocks", Forecast.Gain::unlocks),
          gained("points", Forecast.Gain::points),
          gained("rewards", Forecast.Gain::rewards));

  private static OutputColumn<Line> gained(String name, Function<Forecast.Gain, Object> figure) {
    return OutputColumn.of(name, line -> line.gain() == null ? null : figure.apply(line.gain()));
  }

  /**
   * Plans a deploy and shows all of it.
   *
   * @throws LaurelException if it would be refused
   */
  public Plan show(GameAdmin game, List<CatalogFile> files, boolean forecasts) {
    Plan plan = game.plan(files);
    if (plan.deployed()) {
      terminal.say(
          "%s has this catalog already, as deploy %d.".formatted(plan.game(), plan.basedOn()));
      return plan;
    }
    terminal.say("Against deploy %d of %s:".formatted(plan.basedOn(), plan.game()));
    Forecast forecast = null;
    if (forecasts && plan.needsBackfill() && plan.refusals().isEmpty()) {
      try (var bar = new Metered(terminal, "Folding")) {
        forecast = game.forecast(files, bar);
      }
    }
    print(plan.changes(), forecast);
    if (plan.lost() != null) {
      terminal.say(describe(plan.lost()));
    }
    if (!plan.refusals().isEmpty()) {
      throw Refusal.of(plan.refusals());
    }
    return plan;
  }

  public static String describe(LostLog lost) {
    return "The log has lost its first %s. It is whole from %s on."
        .formatted(count(lost.records(), "record"), lost.wholeFrom());
  }

  /** Without a forecast, the changes alone. */
  public void print(List<Change> changes, @Nullable Forecast forecast) {
    if (changes.isEmpty()) {
      terminal.say("No achievement changes.");
      return;
    }
    var gains = new HashMap<@Nullable String, Forecast.Gain>();
    if (forecast != null) {
      forecast.achievements().forEach(gain -> gains.put(gain.achievement(), gain));
    }
    try (Printer<Line> lines =
        format.printer(terminal, forecast == null ? COLUMNS.subList(0, 2) : COLUMNS)) {
      for (Change change : changes) {
        String id = change.achievement();
        Forecast.Gain none = change.kind().refolds() ? Forecast.NOTHING.total() : null;
        lines.print(
            new Line(words(change.kind()), id, gains.containsKey(id) ? gains.get(id) : none));
      }
      if (forecast != null) {
        lines.print(new Line("total", null, forecast.total()));
      }
    }
  }

  private static String words(Change.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
