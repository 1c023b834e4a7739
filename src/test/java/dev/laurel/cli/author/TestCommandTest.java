package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class TestCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeCatalog() throws IOException {
    Files.writeString(
        folder.resolve("game.yaml"),
        """
        game: g
        calendar: {timezone: Asia/Tokyo}
        events:
          kill: {weapon: {type: string, from: gear.name}, damage: int, match: string}
          login: {}
        achievements:
          hunter: {event: kill, tiers: [3, 4], reward: {coins: 5}}
          bond: {event: kill, where: weapon == '007', capture: {weapon: weapon}}
          rampage: {event: kill, per: match, sum: damage, target: 100}
          daily: {event: login, period: day, repeat: each}
        """);
  }

  private Cli play(String steps, Object... options) throws IOException {
    Files.writeString(folder.resolve("game.test.yaml"), "scenarios:\n  story:\n" + steps.indent(4));
    return Cli.run(Stream.concat(Stream.of("test", folder), Stream.of(options)).toArray());
  }

  private void passes(String steps) throws IOException {
    Cli result = play(steps);
    assertThat(result.exitCode()).as(result.out() + result.err()).isZero();
  }

  private void fails(String steps, String... differences) throws IOException {
    Cli result = play(steps);
    assertThat(result.out() + result.err()).contains("FAIL  story").contains(differences);
    assertThat(result.exitCode()).isEqualTo(1);
  }

  @Test
  void unlockThatNoStepListsFails() throws IOException {
    fails(
        "- {event: kill, times: 2}\n- {event: kill}",
        "game.test.yaml:4:7: step 2",
        "unexpected unlock: hunter {player: ann, tier: 1}");
  }

  @Test
  void missingUnlockSaysHowFarThePlayerGot() throws IOException {
    fails(
        "- {event: kill, times: 2, unlocks: hunter}",
        "missing unlock: hunter",
        "why not hunter: ann is at 2 of 3");
  }

  @Test
  void missingUnlockNamesTheClauseThatStoppedIt() throws IOException {
    fails("- {event: kill, with: {weapon: bow}, unlocks: bond}", "was not true for {weapon: bow}");
  }

  @Test
  void wrongFieldIsShownBesideTheRightOne() throws IOException {
    fails(
        "- {event: kill, times: 3, unlocks: {achievement: hunter, reward: {coins: 6}}}",
        "{coins: 6}",
        "{coins: 5}");
  }

  @Test
  void unlocksAreCounted() throws IOException {
    fails("- {event: kill, times: 4, unlocks: hunter}", "unexpected unlock: hunter");
    fails("- {event: kill, times: 3, unlocks: [hunter, hunter]}", "missing unlock: hunter");
  }

  @Test
  void vagueExpectationLeavesTheExactOneItsUnlock() throws IOException {
    passes("- {event: kill, times: 4, unlocks: [hunter, {achievement: hunter, tier: 1}]}");
  }

  @Test
  void unlockIsExpectedForEachPlayerOfTheStep() throws IOException {
    passes("- {event: login, player: [ann, bo], unlocks: daily}");
    fails("- {event: login, unlocks: {achievement: daily, player: bo}}", "daily {player: bo}");
  }

  @Test
  void attributeGoesByItsDeclaredNameAndKeepsItsSpelling() throws IOException {
    passes(
        "- {event: kill, with: {weapon: 007}, unlocks: {achievement: bond, context: {weapon: 007}}}");
  }

  @Test
  void timesAreOnTheGamesClockAndMayGoBack() throws IOException {
    passes(
        """
        - {event: login, at: 2031-03-01 23:59, unlocks: {achievement: daily, scope: 2031-03-01}}
        - {event: login, after: 59s}
        - {event: login, unlocks: {achievement: daily, scope: 2031-03-02}}
        - {event: login, at: 2031-02-01, unlocks: {achievement: daily, scope: 2031-02-01}}
        """);
  }

  @Test
  void progressIsCheckedInTheScopeThatIsNamed() throws IOException {
    String kills =
        "- {event: kill, each: {match: [a, b], damage: [10, 20]}, progress: {rampage: %s}}";
    passes(
        kills.formatted("[{scope: a, value: 10}, {scope: b, value: 20.0}, {scope: c, value: 0}]"));
    fails(kills.formatted("{scope: a, value: 20}"), "expected value 20, but it is 10");
    fails(kills.formatted("{scope: a, status: ready}"), "but it is in_progress");
    fails(kills.formatted("10"), "there are 2 scopes");
  }

  @Test
  void noticesAreCheckedOnlyWhereAStepAsks() throws IOException {
    passes("- {event: kill, notices: {progress: hunter, percent: 25}}\n- {event: kill}");
    fails("- {event: kill, notices: []}", "unexpected notice: hunter");
    fails("- {event: kill, notices: {ready: hunter}}", "missing notice: hunter");
  }

  @Test
  void orderedUnlockBelongsToTheStepThatCausedIt() throws IOException {
    Files.writeString(
        folder.resolve("ordered.yaml"),
        """
        events: {hill: {}, race: {}}
        achievements:
          king: {event: hill, hold: 1m}
          winner: {event: race, first: 1}
        """);

    passes("- {event: race, unlocks: winner}\n- {event: race, player: bo}");
    fails("- {event: race}\n- {event: race, unlocks: winner}", "step 1", "unexpected unlock");
    passes("- {event: hill}\n- {after: 1m, unlocks: king}\n- {after: 1d}");
    fails("- {event: hill}\n- {after: 59s, unlocks: king}\n- {after: 1d}", "missing unlock: king");
  }

  @Test
  void floodOfUnlocksFailsInsteadOfFillingTheMemory() throws IOException {
    Files.writeString(
        folder.resolve("flood.yaml"),
        "achievements: {drop: {event: kill, sum: damage, repeat: always}}");

    fails("- {event: kill, with: {damage: 1000}, times: 201}", "may cause 200,000");
  }

  @Test
  void rejectedEventFailsItsStep() throws IOException {
    fails("- {event: kill, id: k, times: 2}", "bad event: The id");
  }

  @Test
  void onlyAndIgnoreNarrowWhatIsChecked() throws IOException {
    passes("ignore: hunter\nsteps: [{event: kill, times: 9}]");
    passes("only: daily\nsteps: [{event: kill, times: 9}]");
    fails("only: daily\nsteps: [{event: login}]", "unexpected unlock: daily");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{event: kil} | 3:15: `kil` is not under the catalog's `events`. Did you mean `kill`?",
        "{event: kill, unlock: hunter} | Did you mean `unlocks`?",
        "{event: kill, unlocks: huntr} | Did you mean `hunter`?",
        "{event: kill, with: {damag: 1}} | Did you mean `damage`?",
        "{event: kill, with: {damage: lots}} | declared as int",
        "{event: kill, with: {damage: [1, 2]}} | put it under `each`",
        "{event: kill, each: {damage: [1, 2], match: [a]}} | equally long",
        "{event: kill, each: {damage: 1}} | must be a list",
        "{event: kill, after: 5} | length of time",
        "{event: kill, at: +5m} | write `after: 10m`",
        "{event: kill, at: 06/01/2026} | is ambiguous",
        "{event: kill, at: soon} | is not a time",
        "{event: kill, at: 2026-01-01, after: 1s} | either `at` or `after`",
        "{event: kill, times: 9999, every: 999999d} | past the year 9999",
        "{event: kill, times: 1000000000} | 200,000 events",
        "{unlocks: hunter} | belongs in the step of its `event`",
        "{event: kill, notices: {percent: 25}} | A notice has one kind",
        "{progress: {hunter: {}}} | expects nothing",
        "{progress: {hunter: {stats: {kills: 1}}}} | not a stat of `hunter`",
        "kill | must be a map",
        "{event: kill | not YAML"
      })
  void mistakeIsReportedWithItsPlaceAndNothingRuns(String step, String message) throws IOException {
    Cli result = play("- " + step);

    assertThat(result.err()).contains("game.test.yaml:", message);
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void achievementsThatNoScenarioExpectsAreListedAndCanFailTheRun() throws IOException {
    String steps =
        "ignore: hunter\nsteps: [{event: login, unlocks: daily}, {event: kill, times: 3}]";

    assertThat(play(steps).out()).contains("No scenario unlocks: hunter, bond, rampage");
    assertThat(play(steps).exitCode()).isZero();
    assertThat(play(steps, "--require-all").exitCode()).isEqualTo(1);
  }

  @Test
  void catalogWithoutScenariosDoesNotPass() {
    Cli result = Cli.run("test", folder.resolve("game.yaml"));

    assertThat(result.err()).contains("has no scenarios");
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void scenariosAndSchemasAreNoPartOfTheCatalog() throws IOException {
    play("- {event: kill}");
    Files.writeString(folder.resolve("catalog.schema.json"), Cli.run("schema").out());

    assertThat(Cli.run("validate", folder).out()).contains("is valid");
  }

  @Test
  void junitReportIsWellFormedWhateverTheNames() throws Exception {
    Files.writeString(
        Files.createDirectory(folder.resolve("tests")).resolve("odd.yaml"),
        "scenarios: {\"<&\\e[2J\": [{event: login}]}");
    Path report = folder.resolve("reports/junit.xml");

    assertThat(play("- {event: kill}", "--junit", report).out()).doesNotContain("\033");

    Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
    assertThat(xml.getDocumentElement().getAttribute("tests")).isEqualTo("2");
    assertThat(xml.getDocumentElement().getAttribute("failures")).isEqualTo("1");
    assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
        .contains("unexpected unlock: daily");
  }
}
