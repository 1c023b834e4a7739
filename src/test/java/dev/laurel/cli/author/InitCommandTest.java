package dev.laurel.cli.author;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laurel.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InitCommandTest {
  @TempDir Path folder;

  /** The catalog drafted from a log, having checked that it passes its tests and reads that log. */
  private String draft(String log, Object... options) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "log", ""), log);
    Path game = Files.createTempDirectory(folder, "game");
    Cli init = run(options, "init", game, "--from", file);
    assertThat(init.exitCode()).as(init.err()).isZero();
    Cli test = Cli.run("test", "--require-all", game);
    assertThat(test.exitCode()).as(test.out() + test.err()).isZero();
    Cli replay = run(options, "replay", "--catalog", game, file);
    assertThat(replay.exitCode()).as(replay.err()).isZero();
    return Files.readString(game.resolve("catalog.yaml"));
  }

  private static Cli run(Object[] options, Object... arguments) {
    return Cli.run(Stream.concat(Stream.of(arguments), Stream.of(options)).toArray());
  }

  @Test
  void starterIsNamedAfterItsFolderAndPassesItsTests() {
    Path game = folder.resolve("new/Deep Sea 2");

    assertThat(Cli.run("init", game).exitCode()).isZero();
    assertThat(Cli.run("validate", game).out()).contains("game deep-sea-2");
    assertThat(Cli.run("test", "--require-all", game).exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalog.yaml", "catalog.test.yaml"})
  void nothingIsWrittenIfEitherFileExists(String name) throws IOException {
    Path mine = Files.writeString(folder.resolve(name), "mine");

    assertThat(Cli.run("init", folder).exitCode()).isEqualTo(2);
    assertThat(mine).hasContent("mine");
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @Test
  void typesAreTheNarrowestThatEveryValueFits() throws IOException {
    assertThat(
            draft(
                """
                {"player": "a", "type": "hit", "time": "2026-01-01", "n": 1, "x": 1, "ok": true, "tags": [], "mixed": 1, "says": "yes"}
                {"player": "a", "type": "hit", "time": "2026-01-02", "n": 2, "x": 1.5, "ok": false, "tags": [3], "mixed": "b"}
                {"player": "a", "type": "quit", "time": "2026-01-03"}
                """))
        .contains("n: int", "x: double", "ok: bool", "tags: [int]", "mixed: string")
        .contains("says: string", "quit: {}");
  }

  @Test
  void spreadsheetsSpellingsGetTheirTypes() throws IOException {
    assertThat(
            draft(
                """
                Export of Monday
                User;When;Hit Points;speed;won;code;items
                a;24.03.2026;1.200;1,5;yes;007;[a, b]
                b;25.03.2026;NA;2;no;12;[]
                """,
                "--map=player=User",
                "--map=time=When",
                "--type=round",
                "--null=NA"))
        .contains("hit_points: {type: int, from: \"Hit Points\"}")
        .contains("speed: double", "won: bool", "code: string", "items: [string]")
        .contains("player: User", "time: When")
        .doesNotContain("User:", "When:");
  }

  @Test
  void keysThatAreNoUsableNamesAreKeptWithFrom() throws IOException {
    assertThat(
            draft(
                """
                {"player": "a", "type": "boss: \\"down\\" #1\\u0085", "time": "2026-01-01", "in": 1, "gear": {"name": "x"}, "gear_name": "y", "2nd": 1, "名前": "z", "null": 1, "True": 1}
                {"player": "a", "type": "123", "time": "2026-01-01"}
                {"player": "a", "type": "<<", "time": "2026-01-01"}
                """))
        .contains("the_in: {type: int, from: in}", "gear_name: string")
        .contains("gear_name_2: {type: string, from: gear.name}")
        .contains("the_2nd: {type: int, from: \"2nd\"}", "value: {type: string, from: \"名前\"}");
  }

  @Test
  void anyLogGivesADraftThatReadsIt() throws IOException {
    var random = new Random(7);
    List<Object> values =
        List.of(1, 2.5, true, "7", "007", "yes", "[", "[1]", List.of(), List.of(1, "a"));
    var json = new ObjectMapper();
    for (int round = 0; round < 20; round++) {
      List<String> names = Stream.generate(() -> oddName(random)).limit(6).toList();
      var log = new StringBuilder();
      for (int row = 0; row < 12; row++) {
        var event = new HashMap<String, Object>();
        event.put(names.get(random.nextInt(6)), values.get(random.nextInt(values.size())));
        event.putAll(Map.of("player", "p", "time", "2026-01-01", "type", names.get(row % 3)));
        log.append(json.writeValueAsString(event)).append('\n');
      }

      assertThat(draft(log.toString())).contains("achievements:");
    }
  }

  private static String oddName(Random random) {
    List<String> parts =
        List.of(
            "a", "B", "_", "1", " ", "-", ": ", "#", "\"", "\\", "%s", "é", "\n", "😀", "~", "*",
            "in", "null", "\u007f");
    return Stream.generate(() -> parts.get(random.nextInt(parts.size())))
        .limit(1 + random.nextInt(3))
        .collect(joining());
  }

  @Test
  void valueThatKeepsAColumnFromBeingANumberIsNamed() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log.csv"),
            "player,type,time,speed,car\na,lap,2026-01-01,1.5,red\na,lap,2026-01-02,n/a,blue\n");

    assertThat(Cli.run("init", folder, "--from", log).err())
        .contains("log.csv:3: `speed` is mostly numbers", "`n/a`")
        .doesNotContain("car");
  }

  @Test
  void badRowsAreReportedAndLeftOut() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log.csv"),
            "player,type,time\na,hit,2026-01-01\na,miss,never\na,unlock,2026-01-01\n");

    Cli init = Cli.run("init", folder, "--from", log);

    assertThat(init.exitCode()).isEqualTo(3);
    assertThat(init.err()).contains("log.csv:3", "log.csv:4", "2 bad rows");
    assertThat(Cli.run("validate", folder).out()).contains("1 event type");
  }

  @Test
  void logWithoutEventsLeavesNothingBehind() throws IOException {
    Path log = Files.writeString(folder.resolve("log.csv"), "player,type,time\n");

    assertThat(Cli.run("init", folder.resolve("game"), "--from", log).exitCode()).isEqualTo(2);
    assertThat(folder.resolve("game")).doesNotExist();
  }
}
