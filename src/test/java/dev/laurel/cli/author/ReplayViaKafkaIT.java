package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayViaKafkaIT {
  @Test
  void printsWhatPlainReplayPrintsInTheSameOrder(@TempDir Path folder) throws IOException {
    Path catalog =
        Files.writeString(
            folder.resolve("zoo.yaml"),
            """
            game: zoo
            events:
              fed: {amount: int}
            achievements:
              keeper: {event: fed, tiers: [2, 5], reward: {coins: 10}}
              feast: {event: fed, sum: amount, target: 9, repeat: always, capture: {last: amount}}
            """);
    var rows = new ArrayList<>(List.of("id,player,type,time,amount"));
    for (int i = 0; i < 300; i++) {
      rows.add("e%d,p%d,fed,%d,%d".formatted(i, i * i % 23, 1_700_000_000 + i, i % 5));
    }
    rows.add(100, rows.get(7));
    rows.add(120, "late,ann,fed,2999-01-01T00:00:00Z,1");
    rows.add(140, "lost,,fed,1700000000,1");
    rows.add(160, "odd,bob,fed,1700000000,lots");
    rows.add(180, "new,bob,waved,1700000000,");
    Path events = Files.write(folder.resolve("events.csv"), rows);

    Cli plain = Cli.run("replay", "--catalog", catalog, "--format", "jsonl", events);
    Cli viaKafka =
        Cli.run("replay", "--via", "kafka", "--catalog", catalog, "--format", "jsonl", events);

    assertThat(plain.lines()).hasSizeGreaterThan(50);
    assertThat(plain.err()).contains("events.csv:121", "events.csv:141", "events.csv:161");
    assertThat(untimed(viaKafka)).isEqualTo(untimed(plain));
  }

  private static Cli untimed(Cli result) {
    return new Cli(result.exitCode(), result.out(), result.err().replaceFirst("in [0-9.]+ s", ""));
  }
}
