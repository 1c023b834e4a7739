package dev.laurel.cli.options;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.EpochUnit;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.formats.row.DecimalMark;
import dev.laurel.formats.row.ReadingRules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How files of events are read. */
public final class ReadingOptions {
  private static final List<String> ENVELOPE = List.of("id", "player", "type", "time");

  @Option(
      names = "--map",
      paramLabel = "FIELD=COLUMN",
      description = "The column, key or dotted path that holds id, player, type or time.")
  private Map<String, String> columns = new LinkedHashMap<>();

  @Option(names = "--type", paramLabel = "TYPE", description = "The type of every event.")
  private @Nullable String type;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "Text that stands for no value, such as NA. May be repeated.")
  private List<String> nulls = new ArrayList<>();

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "What times given as numbers count: s, ms, us, ns, or excel for days.")
  private @Nullable EpochUnit timeUnit;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy or mdy, where a file leaves 01/02/2026 in doubt.")
  private @Nullable DateOrder dateOrder;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma, where a table leaves 1,234 in doubt.")
  private @Nullable DecimalMark decimal;

  public ReadingRules rules(Catalog catalog) {
    return rules(catalog.clock(), catalog.events());
  }

  public ReadingRules rules(GameClock clock, Map<String, List<Declaration>> declared) {
    return new ReadingRules(layout(clock), declared, decimal);
  }

  public Layout layout(GameClock clock) {
    columns.forEach(
        (field, column) -> {
          if (!ENVELOPE.contains(field) || column.isEmpty()) {
            throw Failure.usage(
                "Cannot --map %s=%s. Give id, player, type or time, then its column, as in --map player=user_id. For an attribute, write `from:` in its declaration."
                    .formatted(field, column));
          }
        });
    if (type != null && (type.isEmpty() || columns.containsKey("type"))) {
      throw Failure.usage("Give either --type with a name, or --map type=COLUMN.");
    }
    return new Layout(
        column("id"),
        column("player"),
        column("type"),
        column("time"),
        type,
        Set.copyOf(nulls),
        new Times(clock, timeUnit, dateOrder));
  }

  private String column(String field) {
    return columns.getOrDefault(field, field);
  }
}
