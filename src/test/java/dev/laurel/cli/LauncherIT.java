package dev.laurel.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real script and jar, in a checkout whose Maven only copies the jar that this build made. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  private static final String CATALOG = "examples/arena/catalog.yaml";
  private static final String EVENTS = "examples/arena/events.jsonl";

  @TempDir Path folder;
  private Path checkout;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = folder.resolve("my games/laurel");
    for (String file : List.of("laurel", "pom.xml", CATALOG, EVENTS)) {
      Files.createDirectories(checkout.resolve(file).getParent());
      Files.copy(Path.of("..", file), checkout.resolve(file), COPY_ATTRIBUTES);
    }
    Files.createDirectories(checkout.resolve("src/main"));
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my games/laurel/laurel"));
    maven(
        "mkdir -p src/target && cp \"$BUILT/laurel.jar\" src/target && ln -sf \"$BUILT/lib\" src/target");
  }

  @AfterEach
  void unlinkTheLibraries() throws IOException {
    Files.deleteIfExists(checkout.resolve("src/target/lib"));
  }

  @Test
  void buildsWhenItMustAndKeepsStdoutForResults() throws Exception {
    String[] replay = {"replay", "--format", "jsonl", "--catalog", path(CATALOG), path(EVENTS)};

    Cli first = launch(Map.of(), replay);
    assertThat(first.err()).contains("maven -q -B -Dquick -DskipTests");
    assertThat(first.lines()).hasSize(8).allMatch(line -> line.startsWith("{"));
    assertThat(archive()).isNotEmptyFile();

    // An archive that this JDK cannot use, and a collector of the user's own.
    Path archive = archive();
    Files.delete(archive);
    Files.writeString(archive, "another JDK's");
    Cli second = launch(Map.of("JAVA_OPTS", "-XX:+UseSerialGC -Xmx300m"), replay);
    assertThat(second.err()).doesNotContain("maven", "archive");
    assertThat(second.lines()).containsExactlyInAnyOrderElementsOf(first.lines());

    Path source = Files.createFile(checkout.resolve("src/main/New.java"));
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    maven("exit 1");
    Cli third = launch(Map.of(), replay);
    assertThat(third.err()).contains("maven", "The build failed.");
    assertThat(third.exitCode()).isEqualTo(1);
  }

  @Test
  void javaHomeWithoutJavaGetsOneLine() throws Exception {
    Cli result = launch(Map.of("JAVA_HOME", folder.toString()), "--help");

    assertThat(result.err()).hasLineCount(1).contains("JAVA_HOME");
    assertThat(result.exitCode()).isEqualTo(1);
  }

  private void maven(String script) throws IOException {
    Path mvnw =
        Files.writeString(checkout.resolve("mvnw"), "#!/bin/sh\necho maven \"$@\"\n" + script);
    assertThat(mvnw.toFile().setExecutable(true)).isTrue();
  }

  private String path(String file) {
    return folder.relativize(checkout.resolve(file)).toString();
  }

  private Path archive() throws IOException {
    try (Stream<Path> files = Files.list(checkout.resolve("src/target"))) {
      return files.filter(file -> file.toString().endsWith(".jsa")).findAny().orElseThrow();
    }
  }

  private Cli launch(Map<String, String> environment, String... arguments) throws Exception {
    var command = new ArrayList<>(List.of(folder.resolve("link").toString()));
    command.addAll(List.of(arguments));
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("BUILT", Path.of("target").toAbsolutePath().toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("LC_ALL", "C");
    builder.environment().putAll(environment);
    return new Cli(builder.start().waitFor(), Files.readString(out), Files.readString(err));
  }
}
