package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import dev.laurel.cli.Laurel;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.measure.Moment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.Arguments;

class ReplayCommandTest {
  private static final String CATALOG =
      """
      game: shooter
      calendar: {timezone: Europe/Berlin}
      events:
        kill: {damage: int}
      achievements:
        double-kill: {event: kill, target: 2, reward: {coins: 5}}
        bruiser: {event: kill, sum: damage, target: 100}
      """;
  private static final String LATEST_FIRST =
      "id,player,type,time\ne2,ann,kill,2026-03-02 13:00\ne1,ann,kill,2026-03-02 12:00\n";

  @TempDir Path folder;
  private Path catalog;

  /** Doubles with each event. */
  public static final class Doubling implements CustomMeasure, Measure {
    @Override
    public String name() {
      return "doubling";
    }

    @Override
    public Measure create(Arguments arguments) {
      return this;
    }

    @Override
    public Object add(Object state, Match match, Moment moment) {
      return state == null ? 10L : 2 * (Long) state;
    }

    @Override
    public Number value(Object state, Moment moment) {
      return state == null ? 0L : (Long) state;
    }
  }

  @BeforeEach
  void writeCatalog() throws IOException {
    catalog = Files.writeString(folder.resolve("game.yaml"), CATALOG);
  }

  @Test
  void diffShowsWhatANewCatalogChangesAndNewlyPays(@TempDir Path scratch) throws IOException {
    String catalog =
        "game: range\nevents:\n  threw: {}\nachievements:\n  thrower: {event: threw, %s}\n";
    Path old = Files.writeString(scratch.resolve("old.yaml"), catalog.formatted("target: 2"));
    Path next = scratch.resolve("next.yaml");
    Path events =
        Files.writeString(
            scratch.resolve("events.csv"),
            "player,type,time\n"
                + "ann,threw,2024-01-01\n".repeat(5)
                + "bob,threw,2024-01-01\n".repeat(2));

    Files.writeString(next, catalog.formatted("tiers: [2, 3, 4], points: 5, reward: {coins: 7}"));
    assertThat(Cli.run("replay", "--catalog", next, "--diff", old, events).lines())
        .map(line -> line.replaceAll(" +", " "))
        .containsExactly(
            "CHANGE ACHIEVEMENT PLAYERS UNLOCKS POINTS REWARDS PLAYERS_BEFORE PLAYERS_AFTER"
                + " POINTS_BEFORE POINTS_AFTER REWARDS_BEFORE REWARDS_AFTER",
            "changed thrower 1 2 10 coins: 14 2 2 0 20 coins: 28",
            "total 1 2 10 coins: 14 2 2 0 20 coins: 28");

    Files.writeString(next, catalog.formatted("target: 5"));
    assertThat(Cli.run("replay", "--catalog", next, "--diff", old, "--format=jsonl", events).out())
        .contains("\"players_before\":2,\"players_after\":1");

    Files.writeString(next, catalog.formatted("target: 2, reward: {coins: 1000}"));
    assertThat(Cli.run("replay", "--catalog", next, "--diff", old, "--format=jsonl", events).out())
        .contains("repriced", "\"rewards_before\":{},\"rewards_after\":{\"coins\":2000}");

    Files.writeString(next, catalog.formatted("tiers: [1, 2]"));
    Cli refused = Cli.run("replay", "--catalog", next, "--diff", old, events);
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("{target: 1, tier: 2}, {target: 2, tier: 1}");
  }

  @Test
  void unlocksGoToStdoutAndTheSummaryToStderr() {
    Cli replay = replay(LATEST_FIRST, "--format", "jsonl");

    assertThat(replay.exitCode()).isZero();
    assertThat(replay.lines())
        .singleElement()
        .asString()
        .contains(
            "\"achievement\":\"double-kill\"",
            "\"time\":\"2026-03-02T12:00:00Z\"",
            "\"event\":\"e1\"",
            "\"reward\":{\"coins\":5}");
    assertThat(replay.err()).contains("2 admitted", "1 unlock:\n  1  double-kill\n  0  bruiser");
  }

  @Test
  void orderTimeSortsBeforeFolding() {
    assertThat(replay(LATEST_FIRST, "--format", "jsonl").out()).contains("\"event\":\"e1\"");
    assertThat(replay(LATEST_FIRST, "--format", "jsonl", "--order", "time").out())
        .contains("\"event\":\"e2\"");
  }

  @Test
  void badRowsAreReportedByLineAndTheRestCount() {
    Cli replay =
        replay(
            """
            {"id": 1, "player": "ann", "type": "kill", "time": "2026-03-02", "damage": "lots"}
            {"id": "cut", "pla
            {"id": 2, "player": "ann", "type": "kill", "time": "2999-01-01"}
            {"id": 3, "player": "ann", "type": "kill", "time": "\\u001b[2J"}
            {"id": 4, "player": "ann", "type": "Kill", "time": "2026-03-02"}
            {"id": 5, "player": "ann", "type": "kill", "time": "2026-03-02", "crit": true}
            {"id": 5, "player": "ann", "type": "kill", "time": "2026-03-02"}
            """);

    assertThat(replay.exitCode()).isEqualTo(ExitCode.BAD_ROWS);
    assertThat(replay.out()).contains("double-kill");
    assertThat(replay.err())
        .doesNotContain("\u001b")
        .containsSubsequence(
            "stdin:1: counted, bad attribute",
            "stdin:2: rejected, unreadable",
            "stdin:3: rejected, future time",
            "stdin:4: rejected, broken envelope",
            "7 events in ",
            "3 admitted, 1 resend, 3 rejects.",
            "1  Kill (the catalog spells it `kill`)",
            "1  kill.crit");
  }

  @Test
  void optionsReadAFileAsItWasPublished() {
    Cli replay =
        replay(
            "When;Who;Damage\n01/02/2026 12:00;ann;NA\n01/03/2026 12:00;ann;1,000\n",
            "--map",
            "player=who",
            "--map",
            "time=when",
            "--type",
            "kill",
            "--null",
            "NA",
            "--date-order",
            "dmy",
            "--decimal",
            "point");

    assertThat(replay.exitCode()).isZero();
    assertThat(replay.out()).contains("2026-03-01T11:00:00Z", "bruiser");
    assertThat(replay.err()).doesNotContain("Undeclared");
  }

  @Test
  void badUsageIsRefusedBeforeAnythingIsFolded() {
    for (List<String> mistake :
        List.of(
            List.of("no such file", "gone.jsonl"),
            List.of("only once", "-"),
            List.of("`from:`", "--map", "damage=hp"),
            List.of("either --type", "--type", "kill", "--map", "type=kind"),
            List.of("--map player=COLUMN", "--map", "player=who"),
            List.of("not a folder", "--plugins", "gone"),
            List.of("no custom measure", "--plugins", folder.toString()))) {
      Cli replay = replay(LATEST_FIRST, mistake.subList(1, mistake.size()).toArray());

      assertThat(replay.exitCode()).as("%s", mistake).isEqualTo(ExitCode.USAGE);
      assertThat(replay.err()).contains(mistake.get(0)).hasLineCount(1);
      assertThat(replay.out()).doesNotContain("double-kill");
    }
  }

  @Test
  void aPluginsMeasureIsFoundInItsJar() throws IOException {
    Files.writeString(
        catalog, CATALOG + "  spree: {event: kill, custom: {name: doubling}, target: 20}\n");
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("doubling.jar")))) {
      jar.putNextEntry(new JarEntry("META-INF/services/" + CustomMeasure.class.getName()));
      jar.write(Doubling.class.getName().getBytes(StandardCharsets.UTF_8));
    }

    assertThat(replay(LATEST_FIRST, "--plugins", folder).out()).contains("spree");
    assertThat(replay(LATEST_FIRST).exitCode()).isEqualTo(ExitCode.USAGE);
  }

  @Test
  void validateCountsWhatACatalogHoldsOrSaysWhereItIsWrong() throws IOException {
    assertThat(Cli.run("validate", catalog).out())
        .contains("game shooter, 1 event type, 2 achievements");

    Files.writeString(catalog, CATALOG.replace("sum: damage", "sum: damge"));
    Cli invalid = Cli.run("validate", folder);

    assertThat(invalid.exitCode()).isEqualTo(ExitCode.USAGE);
    assertThat(invalid.err()).contains("game.yaml:7:", "damge");
  }

  @Test
  void aSmallReplayLoadsNoLibraryThatItDoesNotNeed() throws Exception {
    Path events = Files.writeString(folder.resolve("events.csv"), LATEST_FIRST);
    Path loaded = folder.resolve("loaded.txt");
    Process replay =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Laurel.class.getName(),
                "replay",
                "--catalog",
                catalog.toString(),
                events.toString())
            .redirectErrorStream(true)
            .redirectOutput(loaded.toFile())
            .start();

    assertThat(replay.waitFor()).isZero();
    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.contains("PlayerStage"))
        .noneMatch(line -> line.matches(".* org\\.(apache\\.kafka|apache\\.avro|rocksdb)\\..*"))
        .noneMatch(
            line -> line.matches(".* (io\\.javalin|org\\.eclipse|kotlin|java\\.net\\.http)\\..*"));
  }

  private Cli replay(String events, Object... options) {
    return Cli.runWithInput(
        events,
        Stream.concat(Stream.of("replay", "--catalog", catalog, "-"), Stream.of(options))
            .toArray());
  }
}
