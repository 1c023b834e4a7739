package dev.laurel.cli;

import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Someone else's program, in a process that ends with the test. */
public record OtherProgram(Process process, Path log) implements AutoCloseable {
  public static OtherProgram start(Path folder, Map<String, String> environment, Object... command)
      throws IOException {
    Path log = Files.createTempFile(folder, "program", ".log");
    var builder = new ProcessBuilder(Stream.of(command).map(Object::toString).toList());
    builder.environment().putAll(environment);
    return new OtherProgram(
        builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
  }

  public static OtherProgram java(Path folder, Map<String, String> environment, Object... arguments)
      throws IOException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx512m");
    return start(folder, environment, Stream.concat(java, Stream.of(arguments)).toArray());
  }

  /** Both streams so far. */
  public String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  /** Fails at once if the program ends first. */
  public void await(Callable<Boolean> condition) throws IOException {
    patiently().until(() -> !process.isAlive() || condition.call());
    assertThat(process.isAlive()).as(output()).isTrue();
  }

  /** Gives it this input, and returns its output once it has succeeded. */
  public String finish(String input) throws IOException, InterruptedException {
    try (this) {
      try (var in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      assertThat(process.waitFor(1, TimeUnit.MINUTES)).as(output()).isTrue();
      assertThat(process.exitValue()).as(output()).isZero();
      return output();
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
