package dev.laurel.limits;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The rows of docs/limits.md. */
final class LimitsPage implements ParameterResolver {
  /** {@code tried} is false where the page says that only the code's constant is checked. */
  record Row(int most, boolean tried) {}

  private static final Pattern ROW = Pattern.compile("(?m)^\\| (?!What \\|)(.+?) \\| (.+?) \\|");

  static final Map<String, Row> ROWS = read();

  private static Map<String, Row> read() {
    try {
      return ROW.matcher(Files.readString(Path.of("../docs/limits.md")))
          .results()
          .collect(toMap(row -> row.group(1), LimitsPage::row));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Row row(MatchResult row) {
    String value = row.group(2);
    int number = Integer.parseInt(value.split(" ", 2)[0].replace(",", ""));
    int shift = value.contains("MiB") ? 20 : value.contains("KiB") ? 10 : 0;
    return new Row(number << shift, !value.endsWith("†"));
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
    return parameter.getParameter().getType() == Edge.class;
  }

  @Override
  public Edge resolveParameter(ParameterContext parameter, ExtensionContext test) {
    String name = test.getRequiredTestMethod().getAnnotation(Limit.class).value();
    int most = requireNonNull(ROWS.get(name), "The page has no row: " + name).most();
    return new Edge(most, 0, (int) Math.min(Integer.MAX_VALUE, 100L * most));
  }
}
