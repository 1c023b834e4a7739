package dev.laurel.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.benchmarks.WorkloadFiles;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.formats.FileFormat;
import dev.laurel.formats.RowWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * The main workload's events as files of any format and length, each written when first asked for.
 */
final class Logs {
  private final Scratch scratch;
  private final long seed;
  private final Map<Integer, Log> logs = new HashMap<>();

  /**
   * @param distinct how many of the events are no resend
   */
  record Log(Workload workload, WorkloadFiles files, List<Earned> unlocks, long distinct) {
    /** The ending, such as {@code csv}, picks the format. */
    Path as(String ending) throws IOException {
      Path file = files.events().resolveSibling("events." + ending);
      if (!Files.exists(file)) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
          write(ending, out);
        }
      }
      return file;
    }

    private void write(String ending, OutputStream out) throws IOException {
      switch (ending) {
        case "jsonl.gz" -> {
          try (var gzip = new GZIPOutputStream(out)) {
            Files.copy(files.events(), gzip);
          }
        }
        case "json" -> {
          String items = String.join(",\n", Files.readAllLines(files.events()));
          out.write(("[" + items + "]").getBytes(UTF_8));
        }
        case "tsv" -> out.write(Files.readString(as("csv")).replace(',', '\t').getBytes(UTF_8));
        default -> {
          var format = FileFormat.valueOf(ending.toUpperCase(Locale.ROOT));
          var rows = new RowWriter<>(format, new FlatEvents(), out);
          events().forEach(rows::write);
          rows.finish();
        }
      }
    }

    Stream<GameEvent> events() {
      return Stream.generate(workload.log()::next).limit(workload.events());
    }
  }

  Logs(Scratch scratch, long seed) {
    this.scratch = scratch;
    this.seed = seed;
  }

  static Workload workload(long seed, int events) {
    return new Workload(Workload.Kind.MAIN, seed, events, Workload.Kind.MAIN.players);
  }

  Log of(int events) throws IOException {
    Log log = logs.get(events);
    if (log == null) {
      Workload workload = workload(seed, events);
      long distinct =
          Stream.generate(workload.log()::next).limit(events).map(GameEvent::id).distinct().count();
      WorkloadFiles files = WorkloadFiles.write(workload, scratch.folder("log"));
      log = new Log(workload, files, workload.unlocks(), distinct);
      logs.put(events, log);
    }
    return log;
  }
}
