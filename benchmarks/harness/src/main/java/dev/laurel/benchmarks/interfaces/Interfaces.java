package dev.laurel.benchmarks.interfaces;

import static java.util.Objects.requireNonNull;

import dev.laurel.benchmarks.SeedOption;
import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Scratch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the cases, and prints their table. */
@Command(
    name = "interfaces",
    description = "Times every command, format, route, connector and measure beside a floor.")
public final class Interfaces implements Callable<Integer> {
  private static final Duration REPEAT_FOR = Duration.ofMillis(200);
  private static final Duration TWICE_WITHIN = Duration.ofMillis(700);
  @Mixin private final SeedOption seed = new SeedOption();

  @Option(names = "--only", paramLabel = "PATTERN", description = "Cases whose names have this.")
  private Pattern only = Pattern.compile("");

  @Option(names = "--jvm", paramLabel = "OPTION", description = "For the instance's JVM.")
  private List<String> jvm = new ArrayList<>();

  private final Map<Case, Map<Integer, Watch>> watches = new LinkedHashMap<>();
  private final Set<Case> failed = new LinkedHashSet<>();

  @Override
  public Integer call() throws Exception {
    try (var scratch = new Scratch();
        var bare = new BareServer();
        var game = new Game(scratch, seed.get(), jvm)) {
      var logs = new Logs(scratch, seed.get());
      var shell = new Shell(scratch);
      oneByOne(new MeasureCases(seed.get()).all());
      oneByOne(new FileCases(logs, shell).all());
      oneByOne(new AuthoringCases(scratch, shell, seed.get()).all());
      oneByOne(new ProcessCases(scratch).all());
      asTheGameGrows(
          Stream.of(
                  new GameCases(game).all(),
                  new ExportCases(game, scratch).all(),
                  new RouteCases(game, bare).all())
              .flatMap(List::stream)
              .toList());
      oneByOne(new ConnectorCases(game, scratch, bare).all());
      oneByOne(new WriteCases(game, scratch, logs).all());
    }
    if (watches.isEmpty()) {
      throw new BenchmarkException("No case has `" + only + "` in its name.");
    }
    watches.keySet().removeAll(failed);
    System.out.print(Report.of(watches.keySet().stream().map(this::row).toList()));
    failed.forEach(one -> System.out.println("\nWrong, and so not timed: " + one.name() + "."));
    return failed.isEmpty() ? 0 : 1;
  }

  /** The large size goes first and again later, so that cold code hides no growth. */
  private void oneByOne(List<Case> cases) throws Exception {
    for (Case one : chosen(cases)) {
      for (int size : one.sizes().counts().size() == 1 ? List.of(0) : List.of(1, 2, 1, 0)) {
        time(one, size);
      }
    }
  }

  private void asTheGameGrows(List<Case> cases) throws Exception {
    for (int size = 0; size < Game.SIZES.counts().size(); size++) {
      for (Case one : chosen(cases)) {
        time(one, size);
      }
    }
  }

  private List<Case> chosen(List<Case> cases) {
    return cases.stream().filter(one -> only.matcher(one.name()).find()).toList();
  }

  private void time(Case one, int size) throws Exception {
    int count = one.sizes().counts().get(size);
    Watch watch =
        watches
            .computeIfAbsent(one, any -> new TreeMap<>())
            .computeIfAbsent(size, any -> new Watch());
    long start = System.nanoTime();
    try {
      for (int runs = 0; watch.isRepeatable() && hasTime(runs, start); runs++) {
        one.script().play(count, watch);
      }
    } catch (BenchmarkException wrong) {
      failed.add(one);
      System.err.printf("WRONG: %s, at %,d: %s%n", one.name(), count, wrong.getMessage());
    }
    System.err.printf("%5.1f s  %s, %,d%n", (System.nanoTime() - start) / 1e9, one.name(), count);
  }

  private static boolean hasTime(int runs, long start) {
    return System.nanoTime() - start < (runs < 2 ? TWICE_WITHIN : REPEAT_FOR).toNanos();
  }

  private Report.Row row(Case one) {
    return new Report.Row(
        one, requireNonNull(watches.get(one)).values().stream().map(Watch::timing).toList());
  }
}
