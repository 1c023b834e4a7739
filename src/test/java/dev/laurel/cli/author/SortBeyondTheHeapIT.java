package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Laurel;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortBeyondTheHeapIT {
  private static final int HEAP_MIB = 40;
  private static final int ROWS = 420_000;

  @Test
  void replaySortsTenTimesItsHeap(@TempDir Path folder) throws Exception {
    Path catalog =
        Files.writeString(
            folder.resolve("game.yaml"),
            "{game: g, events: {step: {}}, achievements: {unbroken: {event: step, gap: 1500ms, target: %d}}}"
                .formatted(ROWS));
    Path log = folder.resolve("log.csv");
    String padding = "x".repeat(1000);
    try (BufferedWriter out = Files.newBufferedWriter(log)) {
      out.write("id,player,type,time,note\n");
      for (long row = 0; row < ROWS; row++) {
        // A prime stride visits every second once, far from the one before.
        long second = row * 104_729 % ROWS;
        out.write("e" + second + ",ann,step," + (1_700_000_000 + second) + "," + padding + "\n");
      }
    }
    assertThat(Files.size(log)).isGreaterThan((10L * HEAP_MIB) << 20);
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    Path printed = folder.resolve("printed.txt");

    Process replay =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MIB + "m",
                "-XX:ActiveProcessorCount=2",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                System.getProperty("java.class.path"),
                Laurel.class.getName(),
                "replay",
                "--format=jsonl",
                "--catalog=" + catalog,
                log.toString())
            .redirectErrorStream(true)
            .redirectOutput(printed.toFile())
            .start();
    try {
      assertThat(replay.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      replay.destroyForcibly();
    }

    assertThat(Files.readString(printed))
        .contains("\"event\":\"e" + (ROWS - 1) + "\"", "420,000 admitted");
    assertThat(scratch).isEmptyDirectory();
  }
}
