package dev.laurel.offline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.formats.row.Stamp;
import dev.laurel.offline.scratch.Scratch;
import dev.laurel.offline.scratch.ScratchStore;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  private static final long AMPLE = Long.MAX_VALUE;
  private static final long RECEIPT = 1_800_000_000_000L;
  private static final Catalog CATALOG =
      Catalog.load(
          List.of(
              new CatalogFile(
                  "game.yaml",
                  """
                  game: shooter
                  events:
                    kill: {damage: int, gun: string}
                  achievements:
                    every-tenth: {event: kill, target: 10, repeat: always}
                    bruiser: {event: kill, sum: damage, tiers: [500, 2000]}
                    collector: {event: kill, distinct: gun, target: 30}
                    daily: {event: kill, period: day, repeat: each, target: 8}
                  """)));
  private static final String LOG = randomLog();

  @TempDir Path scratch;

  /** Everything that a replay said, in order. */
  private record Heard(List<Object> all) implements Tally.Listener {
    @Override
    public void unlock(Unlock unlock) {
      all.add(unlock);
    }

    @Override
    public void problem(String where, Problem problem) {
      all.add(where + " " + problem);
    }
  }

  @Test
  void theResultAndItsOrderDoNotDependOnTheNumberOfThreads() {
    List<Object> alone =
        replay(
            new Resources(1, AMPLE, AMPLE, scratch), () -> assertThat(scratch).isEmptyDirectory());

    assertThat(alone)
        .hasAtLeastOneElementOfType(Unlock.class)
        .hasAtLeastOneElementOfType(String.class);
    for (int threads : new int[] {2, 7}) {
      assertThat(replay(new Resources(threads, AMPLE, AMPLE, scratch), () -> {})).isEqualTo(alone);
    }
  }

  @Test
  void progressThatOutgrowsMemoryGoesToDiskAndGivesTheSameResult() {
    List<Object> spilled =
        replay(
            new Resources(2, 1, AMPLE, scratch), () -> assertThat(scratch).isNotEmptyDirectory());

    assertThat(scratch).isEmptyDirectory();
    assertThat(spilled).isEqualTo(replay(new Resources(2, AMPLE, AMPLE, scratch), () -> {}));
  }

  @Test
  void erasedEventsOfTheLiveLogDoNotCountWhenTheyComeAgain() {
    var old =
        new Row.Good("log", 0, new Event("old", "ann", "kill", RECEIPT, Attributes.NONE), null);
    var ahead =
        new Row.Good(
            "log", 1, new Event("ahead", "ann", "kill", RECEIPT + 1, Attributes.NONE), null);
    var erase =
        new Row.Amended(
            "log", 2, Amendment.erase("ann"), 1, new Dispatch.Arrival(RECEIPT, Dispatch.LIVE));
    var batches =
        new ArrayDeque<List<Row>>(
            List.of(
                List.of(new Row.Voided(old, null), new Row.Voided(ahead, null), erase, old, ahead),
                List.of()));
    var log =
        new Rows() {
          @Override
          public List<Row> next() {
            return batches.remove();
          }

          @Override
          public boolean ready() {
            return true;
          }

          @Override
          public void close() {}
        };
    var tally = new Tally(CATALOG, Layout.TOPIC, new Heard(new ArrayList<>()));
    try (var replay = new Replay(CATALOG, RECEIPT, new Resources(7, AMPLE, AMPLE, scratch))) {
      replay.fold(log, tally);
    }

    assertThat(tally.summary().problems()).isEqualTo(Map.of(Reason.ERASED, 1L));
    assertThat(tally.summary().resends()).isEqualTo(1);
  }

  @Test
  void aScratchFolderThatCannotBeUsedIsNamed() {
    assertThatThrownBy(() -> replay(new Resources(2, 1, AMPLE, scratch.resolve("gone")), () -> {}))
        .hasMessageContainingAll("gone", "java.io.tmpdir");
  }

  @Test
  void sortingByTimeIsStableInMemoryAndOnDisk() {
    List<Row> read = drain(rows());
    List<Row> expected =
        read.stream()
            .filter(Row.Good.class::isInstance)
            .sorted(Comparator.comparingLong(row -> ((Row.Good) row).event().time()))
            .toList();

    for (long memory : new long[] {AMPLE, 100_000}) {
      List<Row> sorted =
          drain(new SortedByTime(rows(), false, new Resources(1, AMPLE, memory, scratch)));

      assertThat(sorted.stream().filter(Row.Good.class::isInstance).toList()).isEqualTo(expected);
      assertThat(sorted.stream().filter(Row.Bad.class::isInstance).toList())
          .isNotEmpty()
          .isEqualTo(read.stream().filter(Row.Bad.class::isInstance).toList());
      assertThat(scratch).isEmptyDirectory();
    }
  }

  @Test
  void windowGivesWhatTheSortGivesOrGivesUp() {
    var outcomes = new HashSet<String>();
    for (int seed = 0; seed < 300; seed++) {
      var random = new Random(seed);
      int lateness = 1 + random.nextInt(40);
      var log = new ArrayList<Row>();
      for (int line = 0; line < 200; line++) {
        long time = line / 2L - (random.nextInt(4) == 0 ? random.nextInt(lateness) : 0);
        Stamp stamp = random.nextInt(20) == 0 ? new Stamp(0, 0, null) : null;
        log.add(
            random.nextInt(20) == 0
                ? new Row.Bad("log", line, new Problem(Reason.UNREADABLE, "No."))
                : new Row.Good(
                    "log", line, new Event("e", "ann", "kill", time, Attributes.NONE), stamp));
      }
      var budget = new Resources(1, AMPLE, 16 << 20, scratch);
      List<Row> sorted = drain(new SortedByTime(inTens(log), false, budget));
      try {
        assertThat(drain(new ReorderWindow(inTens(log), false, budget))).isEqualTo(sorted);
        outcomes.add("sorted");
      } catch (ReorderWindow.TooUnsorted gaveUp) {
        assertThat(lateness).isGreaterThan(10);
        outcomes.add("gave up");
      }
    }
    assertThat(outcomes).hasSize(2);
  }

  private static Rows inTens(List<Row> log) {
    return new Rows() {
      private int taken;

      @Override
      public List<Row> next() {
        int from = taken;
        taken = Math.min(log.size(), from + 10);
        return log.subList(from, taken);
      }

      @Override
      public boolean ready() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  @Test
  void stagesThatShareTheScratchDatabaseSeeOnlyTheirOwnKeys() {
    try (var shared = new Scratch(scratch)) {
      var first = new ScratchStore(shared, (byte) 0);
      var second = new ScratchStore(shared, (byte) 1);
      for (String key : List.of("a", "b1", "b2", "b3", "c")) {
        first.put(key.getBytes(UTF_8), new byte[] {1});
        second.put((key + "x").getBytes(UTF_8), new byte[] {2});
      }
      first.delete("b2".getBytes(UTF_8));

      var seen = new ArrayList<String>();
      first.scan("b".getBytes(UTF_8), (key, value) -> seen.add(new String(key, UTF_8)));
      assertThat(seen).containsExactly("b1", "b3");
      assertThat(second.get("a".getBytes(UTF_8))).isNull();
    }
  }

  private static List<Object> replay(Resources budget, Runnable beforeClosing) {
    var heard = new Heard(new ArrayList<>());
    var tally = new Tally(CATALOG, Layout.TOPIC, heard);
    try (Rows rows = rows().watchedBy(tally::read);
        var replay = new Replay(CATALOG, RECEIPT, budget)) {
      replay.fold(rows, tally);
      beforeClosing.run();
    }
    assertThat(tally.summary().resends()).isPositive();
    heard.all().add(tally.summary());
    return heard.all();
  }

  private static Rows rows() {
    Input log = Input.of("log", new ByteArrayInputStream(LOG.getBytes(UTF_8)));
    return new EventFiles(List.of(log), new ReadingRules(Layout.TOPIC, CATALOG.events(), null));
  }

  private static List<Row> drain(Rows rows) {
    var all = new ArrayList<Row>();
    try (rows) {
      for (List<Row> batch = rows.next(); !batch.isEmpty(); batch = rows.next()) {
        all.addAll(batch);
      }
    }
    return all;
  }

  /** Late events, equal times on both sides of 1970, resends from long before, and bad rows. */
  private static String randomLog() {
    var random = new Random(1);
    var lines = new ArrayList<String>();
    for (int id = 0; id < 20_000; id++) {
      String event =
          """
          {"id": %d, "player": "p%d", "type": "kill", "time": "19%d-01-0%dT00:00:0%dZ", \
          "damage": %s, "gun": "é%d", "other": [true, 2.5]}"""
              .formatted(
                  id,
                  random.nextInt(200),
                  69 + random.nextInt(2),
                  1 + random.nextInt(7),
                  random.nextInt(10),
                  id % 97 == 0 ? "\"lots\"" : random.nextInt(50),
                  random.nextInt(40));
      lines.add(id % 101 == 0 ? event.substring(0, 20) : event);
      if (id % 50 == 0) {
        lines.add(lines.get(random.nextInt(lines.size())));
      }
    }
    return String.join("\n", lines);
  }
}
