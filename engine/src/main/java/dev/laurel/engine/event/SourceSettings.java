package dev.laurel.engine.event;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How some files are read: a catalog's named source, or the same as options. Null leaves a setting
 * open.
 *
 * @param map by part of the envelope, its {@linkplain Layout#choices choices}
 * @param decimal {@code point} or {@code comma}
 */
public record SourceSettings(
    Map<String, String> map,
    @Nullable String type,
    List<String> nulls,
    @Nullable EpochUnit timeUnit,
    @Nullable DateOrder dateOrder,
    @Nullable String decimal,
    @Nullable ZoneId zone) {
  public static final List<String> ENVELOPE = List.of("id", "player", "type", "time");

  public static final SourceSettings NONE =
      new SourceSettings(Map.of(), null, List.of(), null, null, null, null);

  /** Why a mapping cannot be used, or null. */
  public static @Nullable String mistakeIn(String field, String mapping) {
    List<String> choices = Layout.choices(mapping);
    if (choices.stream()
        .anyMatch(choice -> choice.isEmpty() || "".equals(Layout.constant(choice)))) {
      return "Give columns with commas between them, and perhaps const:TEXT after those.";
    }
    return field.equals("id")
            && choices.stream().anyMatch(choice -> Layout.constant(choice) != null)
        ? "An id cannot be a constant. Leave it out, and rows get ids from their values."
        : null;
  }

  /** These settings, and the other's where these leave one open. */
  public SourceSettings over(SourceSettings other) {
    var columns = new LinkedHashMap<>(other.map);
    columns.keySet().removeIf(field -> type != null && field.equals("type"));
    columns.putAll(map);
    return new SourceSettings(
        columns,
        type != null || map.containsKey("type") ? type : other.type,
        nulls.isEmpty() ? other.nulls : nulls,
        timeUnit == null ? other.timeUnit : timeUnit,
        dateOrder == null ? other.dateOrder : dateOrder,
        decimal == null ? other.decimal : decimal,
        zone == null ? other.zone : zone);
  }

  public Layout layout(GameClock clock) {
    return new Layout(
        map.getOrDefault("id", "id"),
        map.getOrDefault("player", "player"),
        map.getOrDefault("type", "type"),
        map.getOrDefault("time", "time"),
        type,
        Set.copyOf(nulls),
        new Times(clock, timeUnit, dateOrder, zone));
  }
}
