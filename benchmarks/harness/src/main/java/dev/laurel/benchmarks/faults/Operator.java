package dev.laurel.benchmarks.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives commands to the game as a person would: again, if one fails. */
final class Operator {
  private static final int TRIES = 5;
  private static final List<String> JVM = List.of("-Xmx1g", "-XX:TieredStopAtLevel=1");

  private final Scratch scratch;
  private final String bootstrap;
  private final List<String> catalog;
  private int catalogs;

  Operator(Scratch scratch, String bootstrap) throws IOException {
    this.scratch = scratch;
    this.bootstrap = bootstrap;
    try (var text = requireNonNull(getClass().getResourceAsStream("catalog.yaml"))) {
      catalog = new String(text.readAllBytes(), UTF_8).lines().toList();
    }
  }

  /** A catalog that differs from every earlier one, with those of the optional rules that pass. */
  Path catalog(Predicate<String> optional) throws IOException {
    var lines = new ArrayList<>(catalog);
    lines.removeIf(line -> line.endsWith("# later") && !optional.test(line));
    lines.replaceAll(line -> line.replace("count: {", "count: {name: Count " + catalogs + ", "));
    catalogs++;
    return Files.write(scratch.folder("catalog").resolve("catalog.yaml"), lines);
  }

  ProcessBuilder command(List<String> jvm, Object... arguments) {
    var all = new ArrayList<>(Stream.of(arguments).map(Object::toString).toList());
    all.addAll(List.of("--bootstrap-server", bootstrap));
    return Jvm.launcher(jvm, all);
  }

  /**
   * Returns the file of its output. Reported rows, such as those that came too late, are no
   * failure.
   */
  Path run(Object... arguments) throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      Child command = scratch.start(arguments[0].toString(), command(JVM, arguments));
      int code = command.awaitExit();
      if (code == 0 || code == 3) {
        return command.output();
      }
      if (tries == TRIES) {
        throw command.failure("failed " + TRIES + " times");
      }
    }
  }
}
