package dev.laurel.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A catalog and a log in a folder, for the commands that fold files. */
public final class Played {
  private static final Instant START = Instant.parse("2026-05-01T00:00:00Z");

  private final Path folder;
  private final String achievements;
  private final List<String> rows = new ArrayList<>();

  public Played(Path folder, String... achievements) {
    this.folder = folder;
    this.achievements = String.join("\n  ", achievements);
  }

  /** An event a minute after the one before. Its attributes are JSON members, in single quotes. */
  public Played send(String player, String type, String... attributes) {
    int number = rows.size() + 1;
    String envelope =
        "'id': 'e%d', 'player': '%s', 'type': '%s', 'time': '%s'"
            .formatted(number, player, type, START.plusSeconds(60L * number));
    var members = Stream.concat(Stream.of(envelope), Stream.of(attributes)).toList();
    return row("{" + String.join(", ", members).replace('\'', '"') + "}");
  }

  public Played row(String text) {
    rows.add(text);
    return this;
  }

  public String lastRow() {
    return rows.get(rows.size() - 1);
  }

  public Cli run(String command, Object... options) throws IOException {
    Path catalog =
        Files.writeString(
            folder.resolve("game.yaml"),
            """
            game: shooter
            events:
              kill: {gun: string, damage: int, guild: string, match: string, assist: string}
              died: {match: string}
              ended: {match: string}
            achievements:
              %s
            """
                .formatted(achievements));
    Path log = Files.write(folder.resolve("log.jsonl"), rows);
    return Cli.run(
        Stream.concat(Stream.of(command, "--catalog", catalog, log), Stream.of(options)).toArray());
  }
}
