package dev.laurel.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Tier;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The ways in which a catalog can be saved, and the ways in which it can be too much. */
class CatalogFormsTest {
  private static final String YAML =
      """
      game: zoo
      events:
        fed: {amount: int}
      achievements:
        feeder: {event: fed, sum: amount, target: 10, name: Café / 😀}
      """;
  private static final String JSON =
      """
      {
        "game":"zoo",
        "events": {
          "fed": {"amount": "int"}
        },
        "achievements": {
          "feeder": {
            "event": "fed", "sum": "amount", "target": 10,
            "name": "Caf\\u00e9 \\/ \\ud83d\\ude00"
          }
        }
      }
      """;

  static Stream<String> spellings() {
    return Stream.of(
        JSON,
        JSON.replace("  ", "\t"),
        JSON.replace("  ", "\t").replace(": ", ":\t").replace("\n", "\r\n"),
        "\ufeff" + JSON.replace("  ", "\t"),
        JSON.replaceAll("\\n *", ""),
        "\ufeff" + YAML,
        "\ufeff# A comment\n" + YAML.replace("\n", "\r\n"),
        "---\n" + YAML.replace("achievements:", "---\nachievements:") + "...\n",
        YAML.replace("10", "10.0").replace("int", "INT"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingIsTheSameCatalog(String text) {
    Catalog catalog = Catalogs.load(text);
    assertThat(catalog.after(Catalogs.load(YAML), Refolds.CHANGED).layout().bindings())
        .isEqualTo(Catalogs.load(YAML).layout().bindings());
    assertThat(catalog.achievement("feeder").display().name()).hasToString("Café / 😀");
  }

  @Test
  void yamlIndentedWithTabsIsToldSo() {
    assertThat(RefusalsTest.errors(YAML.replace("  ", "\t")))
        .startsWith("test.yaml:3:1: ")
        .containsIgnoringCase("tab");
  }

  @Test
  void filesOfAFolderAreJoinedInOrder() {
    Catalog catalog =
        Catalog.load(
            List.of(
                new CatalogFile("a.yaml", "achievements: {walker: {event: walked}}"),
                new CatalogFile("b.yaml", "# Nothing yet\n"),
                new CatalogFile("c.json", JSON),
                new CatalogFile("d.yaml", "game: zoo\nevents:\n  walked:")));
    assertThat(catalog.achievements())
        .extracting(Achievement::id)
        .containsExactly("walker", "feeder");
  }

  @Test
  void whatTwoFilesBothDefineIsRefusedWithBothPlaces() {
    var files =
        List.of(
            new CatalogFile("a.yaml", YAML),
            new CatalogFile("b.yaml", "game: farm\nachievements: {feeder: {event: fed}}"));
    assertThatThrownBy(() -> Catalog.load(files))
        .hasMessageContainingAll(
            "b.yaml:1:1: `game` is given twice; the first is at a.yaml:1:1",
            "b.yaml:2:16: `feeder` is given twice; the first is at a.yaml:5:3");
  }

  @Test
  void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() {
    Catalog catalog =
        Catalogs.of(
            """
            a: &a {event: kill, target: 2, points: 1}
            b: &b {event: kill, target: 3, points: 2}
            c: {points: 9, <<: [*a, *b]}
            """);
    assertThat(catalog.achievement("c").tiers())
        .extracting(Tier::target, Tier::points)
        .containsExactly(tuple(2L, 9L));
  }

  private static String aliased(String leaf, int levels) {
    var text = new StringBuilder(YAML + "constants:\n  c0: &c0 " + leaf + "\n");
    for (int i = 1; i <= levels; i++) {
      text.append("  c%d: &c%d [%s]\n".formatted(i, i, ("*c" + (i - 1) + ", ").repeat(10)));
    }
    return text.toString();
  }

  @Test
  void aliasesCountAsWhatTheyStandFor() {
    assertThat(RefusalsTest.errors(aliased("x", 12))).contains("aliases included");
    assertThat(RefusalsTest.errors(aliased("x".repeat(100_000), 5))).contains("aliases included");
    assertThat(RefusalsTest.errors(YAML + "constants: {c: &c [*c]}")).contains("No anchor");
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(RefusalsTest.errors(YAML + "constants: {c: " + "[".repeat(100_000)))
        .contains("nested 50 deep");
  }

  static Stream<String> hugeExpressions() {
    return Stream.of(
        "(".repeat(5_000) + "headshot" + ")".repeat(5_000),
        "[".repeat(5_000) + "]".repeat(5_000) + " == []",
        "damage" + "+1".repeat(9_000) + " > 0",
        "labels" + "[0]".repeat(6_000) + " == ''",
        "labels" + ".a".repeat(9_000),
        "true?true:".repeat(1_900) + "true",
        "weapon == '" + "x".repeat(30_000) + "'");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("hugeExpressions")
  void expressionPastTheLimitsIsRefused(String where) {
    assertThat(RefusalsTest.errors(Catalogs.text("a: {event: kill, where: \"" + where + "\"}", "")))
        .startsWith("test.yaml:" + Catalogs.FIRST_LINE + ":")
        .hasSizeLessThan(1_000);
  }

  @Test
  void longChainOfPrerequisitesLoads() {
    var text = new StringBuilder("a0: {event: kill}\n");
    IntStream.range(0, 3_000)
        .forEach(i -> text.insert(0, "a%d: {event: kill, requires: a%d}\n".formatted(i + 1, i)));
    assertThat(Catalogs.of(text.toString()).achievements()).hasSize(3_001);
  }

  @Test
  void pastedNoBreakSpaceIsNamedUnlessItIsInAText() {
    assertThat(RefusalsTest.errors(YAML.replace("  fed:", "\u00a0 fed:")))
        .startsWith("test.yaml:3:1: This is a no-break space");
    assertThat(RefusalsTest.errors(YAML.replace("fed: {", "fed:\u00a0{")))
        .startsWith("test.yaml:3:7: This is a no-break space");
    assertThat(Catalogs.load(YAML.replace("Café ", "Café\u00a0")).achievements()).hasSize(1);
  }
}
