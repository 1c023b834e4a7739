package dev.laurel.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.benchmarks.ReplayRun;
import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.cli.Laurel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands in this JVM, with their results going to a file as they would from a shell. */
final class Shell {
  /** What a command printed. It is good until the next one runs. */
  record Printed(Path file, String err) {
    String out() throws IOException {
      return Files.readString(file);
    }

    long lines() throws IOException {
      try (Stream<String> lines = Files.lines(file)) {
        return lines.count();
      }
    }

    List<Earned> unlocks() throws IOException {
      return ReplayRun.unlocksIn(file);
    }
  }

  private final Path out;

  Shell(Scratch scratch) throws IOException {
    out = scratch.folder("shell").resolve("stdout");
  }

  /** The words are split at spaces, and each further argument is one more word. */
  Printed run(String words, Object... more) throws IOException {
    String[] arguments =
        Stream.concat(Stream.of(words.split(" ")), Stream.of(more).map(Object::toString))
            .toArray(String[]::new);
    var err = new ByteArrayOutputStream();
    try (OutputStream file = Files.newOutputStream(out)) {
      int code = Laurel.run(InputStream.nullInputStream(), file, err, arguments);
      if (code != 0) {
        throw new BenchmarkException(
            "`%s` ended with exit code %d.\n%s".formatted(words, code, err.toString(UTF_8)));
      }
    }
    return new Printed(out, err.toString(UTF_8));
  }
}
