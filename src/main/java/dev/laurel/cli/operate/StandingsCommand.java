package dev.laurel.cli.operate;

import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.engine.ordered.Standing.Place;
import dev.laurel.http.read.StandingsPage;
import dev.laurel.output.OutputColumn;
import dev.laurel.topology.query.ScopeStanding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel standings}. */
@Command(
    description = {
      "Show how a rank, a race or a pool stands.",
      "Asks a running game for the current places of a `rank`, the places left of a `first`, and"
          + " the slots left in a `pool` with the next one's cost."
    },
    footer = {
      "  laurel standings mvp",
      "  laurel standings zoologist --scope game-17 --top 3 --format jsonl"
    })
public final class StandingsCommand extends Subcommand {
  /** A place, or a scope that has none. */
  private record Row(ScopeStanding standing, @Nullable Place place) {}

  @Parameters(paramLabel = "ACHIEVEMENT", description = "Its id in the catalog.")
  private String achievement = "";

  @Option(
      names = "--scope",
      paramLabel = "PART",
      description =
          "One scope: once for each `per`, then the period, if not the present one."
              + " Default: the scopes in play")
  private List<String> scope = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "Places for each scope. Default: 10")
  private int top = 10;

  @Option(names = "--limit", paramLabel = "N", description = "Scopes shown. Default: 20")
  private int limit = 20;

  @Mixin private final UrlOption url = new UrlOption();
  @Mixin private final FormatOption format = new FormatOption();

  @Override
  public Integer call() throws InterruptedException {
    if (achievement.isBlank()) {
      throw Failure.usage("Name an achievement, as in `laurel standings mvp`.");
    }
    StandingsPage standings = url.client().standings(achievement, scope, top, limit);
    var rows = new ArrayList<Row>();
    for (ScopeStanding standing : standings.scopes()) {
      standing.places().forEach(place -> rows.add(new Row(standing, place)));
      if (standing.places().isEmpty()) {
        rows.add(new Row(standing, null));
      }
    }
    try (var printer = format.printer(terminal, columns(rows))) {
      rows.forEach(printer::print);
    }
    if (rows.isEmpty()) {
      terminal.say("No scope of `" + achievement + "` is in play.");
    } else if (standings.next() != null) {
      terminal.say("More scopes are in play. Name one with --scope, or raise --limit.");
    }
    return ExitCode.FINE;
  }

  /** A table leaves out the columns that would be empty. */
  private List<OutputColumn<Row>> columns(List<Row> rows) {
    return List.of(
            OutputColumn.<Row>detail("achievement", row -> achievement),
            ofScope("scope", ScopeStanding::scope),
            ofScope("rank", ScopeStanding::rank),
            ofScope("entered", ScopeStanding::entered),
            ofPlace("place", Place::place),
            ofPlace("holder", Place::holder),
            ofPlace("progress", Place::progress),
            ofScope("places_left", ScopeStanding::placesLeft),
            ofScope("slots_left", ScopeStanding::slotsLeft),
            ofScope("next_cost", ScopeStanding::nextCost))
        .stream()
        .map(
            column ->
                isEmpty(column, rows) ? OutputColumn.detail(column.name(), column.value()) : column)
        .toList();
  }

  private static boolean isEmpty(OutputColumn<Row> column, List<Row> rows) {
    return rows.stream()
        .allMatch(
            row -> {
              Object value = column.value().apply(row);
              return value == null || value.equals(List.of());
            });
  }

  private static OutputColumn<Row> ofScope(
      String name, Function<ScopeStanding, @Nullable Object> value) {
    return OutputColumn.of(name, value).from(Row::standing);
  }

  private static OutputColumn<Row> ofPlace(String name, Function<Place, Object> value) {
    return OutputColumn.of(name, row -> row.place() == null ? null : value.apply(row.place()));
  }
}
