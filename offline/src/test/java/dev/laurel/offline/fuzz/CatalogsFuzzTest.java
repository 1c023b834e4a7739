package dev.laurel.offline.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogException;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.testkit.scenario.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** What a designer can type. */
@Timeout(90)
class CatalogsFuzzTest {
  private static final Catalog ARENA =
      Catalog.load(files(Samples.file("../examples/arena/catalog.yaml")));

  private static List<CatalogFile> files(byte[] bytes) {
    return List.of(new CatalogFile("fuzzed.yaml", new String(bytes, UTF_8)));
  }

  /** The whole, and each achievement alone, since a short catalog is quick to load. */
  static Stream<byte[]> catalogs() {
    String[] parts = Samples.RULES.split("(?<=achievements:\n)", 2);
    return Stream.concat(
        Samples.texts(
            Samples.RULES,
            "{\"game\": \"g\", \"events\": {\"race\": {}}, \"achievements\": {\"a\": {\"event\": \"race\"}}}"),
        parts[1].lines().flatMap(one -> Samples.texts(parts[0] + one)));
  }

  @MethodSource("catalogs")
  @FuzzTest
  void catalog(byte[] bytes) {
    loadAndPlay(files(bytes));
  }

  static Stream<byte[]> expressions() {
    return Samples.texts(
        "km > 1.5 && track in tracks || !won",
        "rivals.exists(r, r.startsWith('b')) ? size(laps) % 2 == 0 : track.matches('^o.*')",
        "event.time > timestamp('2027-01-01T00:00:00Z') + duration('1h') && event.day != holder",
        "{'a': [1, 2u]}['a'][0] == int(km) / coins");
  }

  /** Apart, since damage to a whole catalog seldom gets as far as the expression's compiler. */
  @MethodSource("expressions")
  @FuzzTest
  void expression(byte[] bytes) {
    String head = Samples.RULES.substring(0, Samples.RULES.indexOf("  far:"));
    String expression = new String(bytes, UTF_8).replace("'", "''");
    String key = List.of("where", "where", "distinct", "sum").get(bytes.length % 4);
    loadAndPlay(
        files((head + "  a: {event: race, " + key + ": '" + expression + "'}").getBytes(UTF_8)));
  }

  private static void loadAndPlay(List<CatalogFile> files) {
    Catalog catalog;
    try {
      catalog = Catalog.load(files);
    } catch (CatalogException refused) {
      requirePlace(refused);
      return;
    }
    Samples.play(catalog, List.of(Samples.RACE));
  }

  static Stream<byte[]> scenarios() {
    return Stream.of(Samples.file("../examples/arena/catalog.test.yaml"))
        .flatMap(all -> Stream.of(new String(all, UTF_8).split("\n\n")))
        .flatMap(one -> Samples.texts(one.contains("scenarios:") ? one : "scenarios:\n" + one));
  }

  @MethodSource("scenarios")
  @FuzzTest
  void scenario(byte[] bytes) {
    try {
      Scenario.read(files(bytes), ARENA).forEach(scenario -> scenario.play(ARENA));
    } catch (LaurelException refused) {
      requirePlace(refused);
    }
  }

  private static void requirePlace(RuntimeException refused) {
    Oracle.requireClear(refused.getMessage());
    if (!refused.getMessage().startsWith("fuzzed.yaml:")) {
      throw new AssertionError("The error has no place.", refused);
    }
  }
}
