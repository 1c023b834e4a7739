package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;

import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Resources;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Commands that are mostly their start-up, each as a process from the launcher. */
record ProcessCases(Scratch scratch) {
  /** The least that a Java program can be. */
  static final class Nothing {
    private Nothing() {}

    public static void main(String[] arguments) {}
  }

  List<Case> all() {
    Path arena = Jvm.ROOT.resolve("examples/arena");
    String catalog = "--catalog=" + arena.resolve("catalog.yaml");
    String events = arena.resolve("events.jsonl").toString();
    return List.of(
        besideJava("start-up: `replay`", "hunter", "replay", catalog, events),
        besideJava("`schema`", "\"achievements\"", "schema"),
        besideJava("`completion`", "--bootstrap-server", "completion"),
        besideBroker("`replay --via kafka`", "hunter", "replay", "--via=kafka", catalog, events),
        besideBroker("`demo --matches 1`", "first-blood", "demo", "--matches=1"));
  }

  private Case besideJava(String name, String expected, String... arguments) {
    ProcessBuilder nothing = Jvm.of(List.of(), Nothing.class, List.of());
    Watch.Work floor = () -> scratch.start("nothing", nothing).awaitSuccess();
    return process(name, expected, List.of(arguments), "starting Java", floor);
  }

  private Case besideBroker(String name, String expected, String... arguments) {
    Watch.Work floor = () -> new Rig(scratch, new Resources("1g", 1, List.of())).close();
    return process(name, expected, List.of(arguments), "starting a broker", floor);
  }

  private Case process(
      String name, String expected, List<String> arguments, String floorName, Watch.Work floor) {
    return new Case(
        name,
        Sizes.ONE,
        floorName,
        (size, watch) -> {
          Path printed = watch.laurel(() -> launch(arguments));
          has(Files.readString(printed), "%s", expected);
          watch.floor(floor);
        });
  }

  private Path launch(List<String> arguments) throws IOException, InterruptedException {
    List<String> options = List.of("-Djava.io.tmpdir=" + scratch.folder("spill"));
    Child laurel = scratch.start("laurel", Jvm.launcher(options, arguments));
    laurel.awaitSuccess();
    return laurel.output();
  }
}
