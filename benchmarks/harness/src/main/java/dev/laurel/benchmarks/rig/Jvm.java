package dev.laurel.benchmarks.rig;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command lines of the benchmark's processes. */
public final class Jvm {
  public static final Path ROOT = Path.of(System.getProperty("laurel.root", ""));
  private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  private Jvm() {}

  /** A main class of Laurel or of this module. */
  public static ProcessBuilder of(List<String> options, Class<?> main, List<String> arguments) {
    return java(options, System.getProperty("java.class.path"), main.getName(), arguments);
  }

  static ProcessBuilder flink(List<String> options, List<String> arguments) throws IOException {
    Path target = ROOT.resolve("benchmarks/flink/target");
    String classpath =
        target.resolve("classes")
            + File.pathSeparator
            + Files.readString(target.resolve("benchmark.classpath"));
    return java(options, classpath, "dev.laurel.benchmarks.flink.FlinkPeer", arguments);
  }

  /** The {@code laurel} script, as a user starts it. */
  public static ProcessBuilder launcher(List<String> options, List<String> arguments) {
    var command = new ProcessBuilder(ROOT.resolve("laurel").toString());
    command.command().addAll(arguments);
    command.environment().put("JAVA_OPTS", String.join(" ", options));
    return command;
  }

  public static ProcessBuilder java(
      List<String> options, String classpath, String main, List<String> arguments) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    // As the launcher does for Laurel, so the peers and the broker get them too.
    if (Files.isReadable(HUGE_PAGES)) {
      command.add("-XX:+UseTransparentHugePages");
    }
    command.addAll(options);
    command.addAll(List.of("-cp", classpath, main));
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }
}
