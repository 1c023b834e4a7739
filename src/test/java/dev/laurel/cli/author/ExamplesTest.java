package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  private static final Path EXAMPLES = Path.of("../examples");

  @TempDir static Path build;

  static List<Path> examples() throws IOException {
    try (Stream<Path> folders = Files.list(EXAMPLES)) {
      return folders
          .filter(Files::isDirectory)
          .filter(folder -> !folder.endsWith("clients"))
          .sorted()
          .toList();
    }
  }

  /** As the plugin's README does. */
  @BeforeAll
  static void buildThePlugin() {
    Path source = EXAMPLES.resolve("plugin/src");
    Path classes = build.resolve("classes");
    String libraries = System.getProperty("java.class.path");
    tool(
        "javac",
        "-proc:none",
        "-cp",
        libraries,
        "-d",
        classes,
        source.resolve("example/Climb.java"));
    tool(
        "jar",
        "--create",
        "--file",
        build.resolve("climb.jar"),
        "-C",
        classes,
        ".",
        "-C",
        source,
        "META-INF");
  }

  private static void tool(String name, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void scenariosPassAndUnlockEveryAchievement(Path example) {
    Cli result = Cli.run("test", "--require-all", "--plugins", build, example);

    assertThat(result.exitCode()).as(result.out() + result.err()).isZero();
  }

  @Test
  void customMeasureComesFromItsJarAlone() {
    Cli result = Cli.run("test", EXAMPLES.resolve("plugin"));

    assertThat(result.err()).contains("No plugin has a measure `climb`");
    assertThat(result.exitCode()).isEqualTo(2);
  }
}
