package dev.laurel.offline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.offline.report.BalanceFigures;
import dev.laurel.offline.report.FinalProgress;
import dev.laurel.offline.report.Peaks;
import dev.laurel.offline.report.ReportPage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderedReplayTest {
  private static final long AMPLE = Long.MAX_VALUE;
  private static final long START = 1_700_000_000_000L;
  private static final long PRESENT = 1_800_000_000_000L;
  private static final Catalog RACE = catalog("first-blood: {event: kill, first: 1}");
  private static final Catalog LEAGUE =
      catalog(
          "killer: {event: kill, target: 20}",
          "early: {event: kill, target: 10, first: 25}",
          "daily-best: {event: kill, sum: damage, period: day, rank: {places: 3}}",
          "together: {event: kill, owner: \"'world'\", share: true, target: 4000}",
          "decorated: {event: unlock, distinct: achievement, target: 3}");

  @TempDir Path scratch;

  @Test
  void theResultAndItsOrderDependOnNeitherThreadsNorMemory() {
    List<Finding> alone = replay(LEAGUE, new Resources(1, AMPLE, AMPLE, scratch), league());

    assertThat(unlocks(alone).stream().map(Unlock::achievement).distinct()).hasSize(5);
    assertThat(replay(LEAGUE, new Resources(7, AMPLE, AMPLE, scratch), league())).isEqualTo(alone);
    assertThat(replay(LEAGUE, new Resources(2, 50_000, AMPLE, scratch), league())).isEqualTo(alone);
  }

  @Test
  void finalProgressAndTheReportDependOnNeitherThreadsNorMemory() throws IOException {
    List<Object> alone = survey(new Resources(1, AMPLE, AMPLE, scratch));

    assertThat(alone).hasSizeGreaterThan(500);
    assertThat(survey(new Resources(3, 50_000, 10_000, scratch))).isEqualTo(alone);
  }

  private static List<Object> survey(Resources budget) throws IOException {
    var all = new ArrayList<Object>();
    try (Rows rows = rows(LEAGUE, league());
        var replay = new Replay(LEAGUE, PRESENT, budget)) {
      replay.fold(rows, finding -> {}, () -> {});
      new FinalProgress(LEAGUE).forEach(replay, budget, all::add);
      try (var peaks = new Peaks(LEAGUE, Resources.ofThisProcess())) {
        all.add(new ReportPage(BalanceFigures.of(LEAGUE, replay, peaks), Map.of()).html());
      }
    }
    return all;
  }

  @Test
  void aFileSortedByPlayerHasTheSameWinners() {
    var budget = new Resources(2, AMPLE, AMPLE, scratch);
    var byPlayer = new ArrayList<>(league());
    byPlayer.sort(Comparator.comparing(line -> line.substring(0, line.indexOf(','))));

    assertThat(unlocks(replay(LEAGUE, budget, byPlayer)))
        .containsExactlyInAnyOrderElementsOf(unlocks(replay(LEAGUE, budget, league())));
  }

  @Test
  void exportedEventRacesByItsReceiptSoASlowClockWinsNothing() {
    String slowClock = kill("ann", 1, 0, 0);
    String honest = kill("bo", 1, 50, 0);

    assertThat(winner(slowClock, honest)).isEqualTo("ann");
    assertThat(winner(live(slowClock, 60), live(honest, 50))).isEqualTo("bo");
  }

  @Test
  void exportedImportIsFoldedWhereItEnded() {
    String history = live(kill("ann", 1, 0, 0), 40).replace("}", ", \"laurel.import\": 1}");
    String player = live(kill("bo", 1, 50, 0), 50);

    assertThat(winner(stamped(history, "import_end", 45), player)).isEqualTo("ann");
    assertThat(winner(stamped(history, "import_end", 55), player)).isEqualTo("bo");
    assertThat(winner(history, player)).as("it had not ended").isEqualTo("bo");
  }

  @Test
  void receiptAfterThisMachinesPresentStillSettles() {
    long ahead = (PRESENT - START) / 1000 + 7200;

    assertThat(winner(live(kill("ann", 1, ahead, 0), ahead))).isEqualTo("ann");
  }

  @Test
  void stampIsNoAttributeAndSurvivesSorting() {
    String imported =
        stamped(live(kill("ann", 1, 9, 0), 40), "import_end", 45)
            .replace("}", ", \"laurel.import\": 2}");
    List<String> lines = List.of(live(kill("bo", 1, 5, 0), 50), imported);

    try (Rows rows = rows(RACE, lines);
        Rows again = rows(RACE, lines);
        var sorted = new SortedByTime(again, true, new Resources(1, AMPLE, AMPLE, scratch))) {

      List<Row> all = sorted.next();

      assertThat(all).startsWith(rows.next().get(0)).hasSize(2);
      var last = (Row.Good) all.get(1);
      assertThat(last.event().attributes().toMap()).containsOnlyKeys("damage");
      assertThat(last.stamp().importEnd()).isEqualTo(START + 45_000);
    }
  }

  @Test
  void brokenStampRejectsItsRowByName() {
    List<String> lines =
        List.of(
            kill("ann", 1, 0, 0).replace("}", ", \"laurel.receipt\": \"soon\"}"),
            kill("ann", 2, 0, 0).replace("}", ", \"laurel.import\": 1}"),
            live(kill("ann", 3, 0, 0), 1).replace("}", ", \"laurel.import\": -1}"));

    assertThat(replay(RACE, new Resources(1, AMPLE, AMPLE, scratch), lines))
        .map(finding -> ((Finding.Faulty) finding).problem().detail())
        .satisfiesExactly(
            detail -> assertThat(detail).contains("`laurel.receipt`", "soon"),
            detail -> assertThat(detail).contains("no `laurel.receipt`"),
            detail -> assertThat(detail).contains("`laurel.import`", "-1"));
  }

  private String winner(String... lines) {
    List<Unlock> won =
        unlocks(replay(RACE, new Resources(2, AMPLE, AMPLE, scratch), List.of(lines)));
    assertThat(won).hasSize(1);
    return won.get(0).player();
  }

  private static List<Finding> replay(Catalog catalog, Resources budget, List<String> lines) {
    var all = new ArrayList<Finding>();
    try (Rows rows = rows(catalog, lines);
        var replay = new Replay(catalog, PRESENT, budget)) {
      replay.fold(rows, all::add, () -> {});
    }
    return all;
  }

  private static Rows rows(Catalog catalog, List<String> lines) {
    var log = new ByteArrayInputStream((String.join("\n", lines) + "\n").getBytes(UTF_8));
    Layout layout = Layout.TOPIC.with(new Times(catalog.clock(), null, null));
    return new EventFiles(
        List.of(Input.of("log", log)), new ReadingRules(layout, catalog.events(), null));
  }

  private static List<Unlock> unlocks(List<Finding> findings) {
    return findings.stream()
        .filter(Finding.Unlocked.class::isInstance)
        .map(finding -> ((Finding.Unlocked) finding).unlock())
        .toList();
  }

  /** A week of kills out of time order, many in the same second. */
  private static List<String> league() {
    var random = new Random(1);
    var lines = new ArrayList<String>();
    for (int id = 0; id < 6_000; id++) {
      lines.add(
          kill("p" + random.nextInt(250), id, random.nextInt(600) * 1000L, random.nextInt(9)));
    }
    return lines;
  }

  private static String kill(String player, int id, long second, int damage) {
    return "{\"player\": \"%s\", \"id\": %d, \"type\": \"kill\", \"time\": \"%s\", \"damage\": %d}"
        .formatted(player, id, at(second), damage);
  }

  private static String live(String line, long second) {
    return stamped(line, "receipt", second);
  }

  private static String stamped(String line, String key, long second) {
    return line.replace("}", ", \"laurel.%s\": \"%s\"}".formatted(key, at(second)));
  }

  private static Instant at(long second) {
    return Instant.ofEpochMilli(START + second * 1000);
  }

  private static Catalog catalog(String... achievements) {
    String yaml =
        "game: shooter\nevents:\n  kill: {damage: int}\nachievements:\n  "
            + String.join("\n  ", achievements);
    return Catalog.load(List.of(new CatalogFile("game.yaml", yaml)));
  }
}
