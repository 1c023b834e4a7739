package dev.laurel.offline.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.laurel.engine.LaurelException;
import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.SourceSettings;
import dev.laurel.engine.grammar.EventTypes;
import dev.laurel.formats.row.NestedValues;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a first catalog, and of scenarios that it passes. */
public record Draft(String catalog, String scenarios) {
  private static final int ACHIEVEMENTS = 3;
  private static final int LONGEST_NAME = 60;
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false)$)[A-Za-z_][\\w.-]*");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

  /** A small game, named after {@code title} as far as a game's name allows. */
  public static Draft starter(String title) {
    return new Draft(gameLine(title) + resource("catalog.yaml"), resource("catalog.test.yaml"));
  }

  /**
   * Every event type of a log, and an achievement for each of the commonest.
   *
   * @throws LaurelException if the log has no event
   */
  public static Draft of(String title, LogShape log) {
    if (log.counts().isEmpty()) {
      throw LaurelException.invalid("The log has no event to draft from, so nothing was written.");
    }
    var catalog = new StringBuilder(gameLine(title)).append("\nevents:\n");
    for (String type : log.counts().keySet()) {
      Map<String, AttributeType> attributes = log.attributes(type);
      catalog.append("  ").append(yaml(type)).append(attributes.isEmpty() ? ": {}\n" : ":\n");
      declare(attributes, catalog);
    }
    catalog.append("\n# Examples to replace with your own.\nachievements:\n");
    var scenarios = new StringBuilder("scenarios:\n");
    var ids = new HashSet<String>();
    log.counts().entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(ACHIEVEMENTS)
        .map(Map.Entry::getKey)
        .forEach(
            type -> {
              String id = unused("ten-" + word(type, "-", "events"), ids::add);
              catalog.append(
                  "  %s: {event: %s, target: 10, points: 5}\n".formatted(id, yaml(type)));
              scenarios.append(
                  """
                    %1$s unlocks on the tenth:
                      - {event: %2$s, times: 9, progress: {%1$s: 9}}
                      - {event: %2$s, unlocks: %1$s}
                  """
                      .formatted(id, yaml(type)));
            });
    return new Draft(catalog.toString(), scenarios.toString());
  }

  /** The same, with a named source at its end. */
  public Draft withSource(String name, SourceSettings source) {
    var text = new StringBuilder(catalog).append("\nsources:\n  ").append(yaml(name)).append(":\n");
    if (!source.map().isEmpty()) {
      text.append("    map:\n");
      source
          .map()
          .forEach((field, column) -> text.append("      %s: %s\n".formatted(field, yaml(column))));
    }
    if (!source.nulls().isEmpty()) {
      text.append("    nulls: ")
          .append(source.nulls().stream().map(Draft::yaml).toList())
          .append('\n');
    }
    setting("type", source.type(), text);
    setting("time_unit", source.timeUnit(), text);
    setting("date_order", source.dateOrder(), text);
    setting("decimal", source.decimal(), text);
    setting("zone", source.zone(), text);
    return new Draft(text.toString(), scenarios);
  }

  private static void setting(String key, @Nullable Object value, StringBuilder catalog) {
    if (value != null) {
      catalog.append("    %s: %s\n".formatted(key, yaml(NestedValues.text(value))));
    }
  }

  private static void declare(Map<String, AttributeType> attributes, StringBuilder catalog) {
    var taken = new HashSet<>(attributes.keySet());
    attributes.forEach(
        (key, type) -> {
          if (EventTypes.isUsableName(key)) {
            catalog.append("    %s: %s\n".formatted(yaml(key), type));
          } else {
            String word = word(key, "_", "value");
            String name = unused(EventTypes.isUsableName(word) ? word : "the_" + word, taken::add);
            catalog.append("    %s: {type: %s, from: %s}\n".formatted(name, type, yaml(key)));
          }
        });
  }

  private static String gameLine(String title) {
    return "game: " + yaml(word(title, "-", "my-game")) + "\n";
  }

  /** The text's Latin letters and digits, in lower case and without accents. */
  private static String word(String text, String joint, String fallback) {
    String bare =
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", " ")
            .strip();
    return bare.isEmpty()
        ? fallback
        : bare.substring(0, Math.min(bare.length(), LONGEST_NAME)).strip().replace(" ", joint);
  }

  private static String unused(String wanted, Predicate<String> claim) {
    String name = wanted;
    for (int n = 2; !claim.test(name); n++) {
      name = wanted + "_" + n;
    }
    return name;
  }

  /** A YAML scalar that reads back as this text. JSON's quoting is YAML's too. */
  private static String yaml(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : UNPRINTABLE
            .matcher(TextNode.valueOf(text).toString())
            .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Draft.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
