package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static java.util.stream.Collectors.joining;

import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The commands that read catalogs and scenarios. */
record AuthoringCases(Scratch scratch, Shell shell, long seed) {
  private static final String HUNTER =
      "{game: hunt, events: {kill: {}}, achievements: {hunter: {event: kill, target: 3}}}";
  private static final String SCENARIO =
      "  hunt %d: [{event: kill, times: 2, progress: {hunter: 2}}, {event: kill, unlocks: hunter}]\n";

  List<Case> all() {
    return List.of(
        new Case("`validate`", Sizes.of("achievements", 10, 500), "parsing YAML", this::validate),
        new Case("`test`", Sizes.of("scenarios", 10, 500), "parsing YAML", this::test));
  }

  private void validate(int size, Watch watch) throws Exception {
    List<String> lines = new Workload(Workload.Kind.WIDE, seed, 0, 1).catalog().lines().toList();
    Path catalog = scratch.folder("validate").resolve("catalog.yaml");
    Files.write(catalog, lines.subList(0, lines.indexOf("achievements:") + 1 + size));
    has(watch.laurel(() -> shell.run("validate", catalog)).out(), " %,d achievements", size);
    watch.floor(() -> parse(catalog));
  }

  private void test(int size, Watch watch) throws Exception {
    Path catalog = Files.writeString(scratch.folder("test").resolve("catalog.yaml"), HUNTER);
    Path scenarios =
        Files.writeString(
            catalog.resolveSibling("catalog.test.yaml"),
            IntStream.range(0, size)
                .mapToObj(SCENARIO::formatted)
                .collect(joining("", "scenarios:\n", "")));
    has(watch.laurel(() -> shell.run("test", catalog)).out(), " %d passed, 0 failed", size);
    watch.floor(() -> parse(scenarios));
  }

  private static void parse(Path yaml) throws IOException {
    new Load(LoadSettings.builder().build()).loadFromString(Files.readString(yaml));
  }
}
