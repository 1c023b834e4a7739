package dev.laurel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive that this build made, unpacked elsewhere. */
@DisabledOnOs(OS.WINDOWS)
@DisabledIfSystemProperty(named = "quick", matches = ".*", disabledReason = "It makes no archive.")
class ReleaseIT {
  private static final String THIS_JAVA = System.getProperty("java.home");

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    home = Files.createDirectory(folder.resolve("my tools"));
    try (Stream<Path> built = Files.list(Path.of("../target").toAbsolutePath())) {
      Path archive =
          built.filter(file -> file.toString().endsWith(".tar.gz")).findAny().orElseThrow();
      assertThat(
              run(THIS_JAVA, "tar", "xzf", archive, "--strip-components=1", "-C", home).exitCode())
          .isZero();
    }
  }

  @Test
  void runsOnThisJava() throws Exception {
    assertThatItRunsOn(THIS_JAVA);
  }

  @Test
  @Tag("full")
  void runsOnJava25() throws Exception {
    String newest = System.getenv("JAVA_25_HOME");
    assertThat(newest).as("JAVA_25_HOME").isNotEmpty();
    assertThat(run(newest, Path.of(newest, "bin/java"), "-version").err()).contains("version \"25");
    assertThatItRunsOn(newest);
  }

  @Test
  @Tag("full")
  void bashCompletesCommandsAndOptions() throws Exception {
    String script =
        "source \"$0\"; COMP_LINE='laurel replay --cat'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_laurel; echo \"${COMPREPLY[@]}\"";

    assertThat(run(THIS_JAVA, "bash", "-c", script, home.resolve("completion/laurel.bash")).lines())
        .containsExactly("--catalog");
  }

  private static void assertThatItRunsOn(String java) throws Exception {
    Path laurel = home.resolve("bin/laurel");
    Path arena = home.resolve("examples/arena");
    Cli replay =
        run(
            java,
            laurel,
            "replay",
            "--format",
            "jsonl",
            "--catalog",
            arena.resolve("catalog.yaml"),
            arena.resolve("events.jsonl"));
    Cli demo = run(java, laurel, "demo");

    assertThat(replay.lines()).hasSize(8);
    assertThat(demo.exitCode()).as(demo.err()).isZero();
    assertThat(demo.out()).contains("first-blood");
    assertThat(replay.err() + demo.err()).doesNotContain("WARNING", "Building");
  }

  private static Cli run(String java, Object... command) throws Exception {
    Path out = Files.createTempFile(folder, "out", "");
    Path err = Files.createTempFile(folder, "err", "");
    var builder =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("JAVA_HOME", java);
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return new Cli(builder.start().waitFor(), Files.readString(out), Files.readString(err));
  }
}
