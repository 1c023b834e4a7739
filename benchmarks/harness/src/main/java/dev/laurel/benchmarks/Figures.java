package dev.laurel.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command's results, as lines for people or as one JSON object for scripts. */
final class Figures {
  private final ObjectNode json = new ObjectMapper().createObjectNode();
  private final StringBuilder text = new StringBuilder();

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean asJson;

  /** Adds a figure to both forms. */
  void add(String path, String label, double value) {
    put(path, value);
    line(String.format(Locale.ROOT, "%-56s %12s", label, show(value)));
  }

  /** Adds a figure to the JSON only, at a dotted path. */
  void put(String path, double value) {
    String[] names = path.split("\\.", -1);
    ObjectNode parent = json;
    for (int i = 0; i < names.length - 1; i++) {
      parent = parent.withObjectProperty(names[i]);
    }
    parent.put(names[names.length - 1], rounded(value));
  }

  /** Adds to the text only. */
  void line(String line) {
    text.append(line).append('\n');
  }

  void print() {
    System.out.print(asJson ? json.toPrettyString() + "\n" : text);
  }

  /** With thousands separated; a dash for what was not measured. */
  static String show(double value) {
    BigDecimal number = rounded(value);
    return number == null ? "-" : String.format(Locale.ROOT, "%,." + number.scale() + "f", number);
  }

  /** A whole number from 100 up, and three digits below. */
  private static @Nullable BigDecimal rounded(double value) {
    if (!Double.isFinite(value)) {
      return null;
    }
    return value >= 100
        ? BigDecimal.valueOf(Math.round(value))
        : new BigDecimal(value).round(new MathContext(3));
  }
}
