package dev.laurel.cli.options;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.engine.calendar.Zones;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.NamedSources;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.EpochUnit;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.SourceSettings;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.formats.row.DecimalMark;
import dev.laurel.formats.row.ReadingRules;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How files of events are read. */
public final class ReadingOptions {
  @Option(
      names = "--source",
      paramLabel = "NAME",
      description =
          "Read as this one of the catalog's `sources` says. The options below override it.")
  private @Nullable String sourceName;

  @Option(
      names = "--map",
      paramLabel = "FIELD=COLUMN",
      description =
          "Where id, player, type or time is: a column, key, dotted path or column number. a,b tries each in turn, and const:TEXT is a constant.")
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
      description =
          "What times given as numbers count: s, ms, us, ns, excel for days, or compact for 202603041000.")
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

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of times that have no offset, such as UTC. Default: the catalog's.")
  private @Nullable String zoneName;

  /** Kept, so that a second catalog gets the same events. */
  private @Nullable SourceSettings source;

  public ReadingRules rules(Catalog catalog) {
    if (source == null) {
      source = sourceName == null ? SourceSettings.NONE : named(sourceName, catalog);
    }
    return rules(given().over(source), catalog.clock(), catalog.events());
  }

  /** Where there is no catalog yet. */
  public ReadingRules rules(Map<String, List<Declaration>> declared) {
    return rules(given(), GameClock.UTC, declared);
  }

  private static ReadingRules rules(
      SourceSettings settings, GameClock clock, Map<String, List<Declaration>> declared) {
    String mark = settings.decimal();
    return new ReadingRules(
        settings.layout(clock),
        declared,
        mark == null ? null : DecimalMark.valueOf(mark.toUpperCase(Locale.ROOT)));
  }

  private static SourceSettings named(String name, Catalog catalog) {
    Map<String, SourceSettings> sources = NamedSources.of(catalog);
    SourceSettings found = sources.get(name);
    if (found == null) {
      throw Failure.usage(
          "The catalog has no `%s` under `sources`.%s"
              .formatted(name, Errors.suggest(name, sources.keySet())));
    }
    return found;
  }

  public @Nullable String sourceName() {
    return sourceName;
  }

  /** What the options say, apart from --source. */
  public SourceSettings given() {
    columns.forEach(
        (field, column) -> {
          String mistake =
              SourceSettings.ENVELOPE.contains(field)
                  ? SourceSettings.mistakeIn(field, column)
                  : "Give id, player, type or time, then its column, as in --map player=user_id. For an attribute, write `from:` in its declaration.";
          if (mistake != null) {
            throw Failure.usage("Cannot --map %s=%s. %s".formatted(field, column, mistake));
          }
        });
    if (type != null && (type.isEmpty() || columns.containsKey("type"))) {
      throw Failure.usage("Give either --type with a name, or --map type=COLUMN.");
    }
    ZoneId zone = zoneName == null ? null : Zones.find(zoneName);
    if (zoneName != null && zone == null) {
      throw Failure.usage(
          "`%s` is no time zone. Give one such as UTC or Europe/Berlin.".formatted(zoneName));
    }
    String mark = decimal == null ? null : decimal.name().toLowerCase(Locale.ROOT);
    return new SourceSettings(columns, type, nulls, timeUnit, dateOrder, mark, zone);
  }
}
