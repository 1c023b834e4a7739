package dev.laurel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** A command in a JVM of its own, for what only a process can show: signals, kills and locks. */
public final class LaurelProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Path scratch;

  private LaurelProcess(Process process, Path scratch) {
    this.process = process;
    this.scratch = scratch;
  }

  /** Each argument is its {@code toString}, so paths and numbers go as they are. */
  public static LaurelProcess start(Object... arguments) throws IOException {
    return startMain(Laurel.class, arguments);
  }

  /** With these variables added to its environment. */
  public static LaurelProcess startWith(Map<String, String> variables, Object... arguments)
      throws IOException {
    return launch(Laurel.class, variables, arguments);
  }

  /** The same for a program that uses one of the libraries. */
  public static LaurelProcess startMain(Class<?> main, Object... arguments) throws IOException {
    return launch(main, Map.of(), arguments);
  }

  /** Unable to write a file past this size, which is how a test without root fills a disk. */
  public static LaurelProcess startWithFilesUpTo(int kibibytes, Object... arguments)
      throws IOException {
    var limited = List.of("sh", "-c", "ulimit -f " + 2 * kibibytes + " && exec \"$@\"", "sh");
    return launch(limited, Laurel.class, Map.of(), arguments);
  }

  private static LaurelProcess launch(
      Class<?> main, Map<String, String> variables, Object[] arguments) throws IOException {
    return launch(List.of(), main, variables, arguments);
  }

  private static LaurelProcess launch(
      List<String> before, Class<?> main, Map<String, String> variables, Object[] arguments)
      throws IOException {
    Path scratch = Files.createTempDirectory("laurel-process");
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx768m",
                // A killed process leaves its native libraries there.
                "-Djava.io.tmpdir=" + Files.createDirectory(scratch.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(0, before);
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    var builder = new ProcessBuilder(command);
    builder.environment().putAll(variables);
    Process process =
        builder
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile())
            .start();
    return new LaurelProcess(process, scratch);
  }

  public String out() throws IOException {
    return read("out");
  }

  public String err() throws IOException {
    return read("err");
  }

  /** The process's {@code java.io.tmpdir}. */
  public Path temporaryFolder() {
    return scratch.resolve("tmp");
  }

  /** Waits until stdout holds this text. */
  public LaurelProcess awaitOutput(String text) throws IOException {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || out().contains(text));
    assertThat(out()).as("stderr: %s", err()).contains(text);
    return this;
  }

  public int awaitExit() throws InterruptedException, IOException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as(err()).isTrue();
    return process.exitValue();
  }

  /** SIGTERM. */
  public int stop() throws InterruptedException, IOException {
    process.destroy();
    return awaitExit();
  }

  /** SIGKILL. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() throws IOException {
    kill();
    Utils.delete(scratch.toFile());
  }

  // Not Files.readString, which refuses a character that is only half written.
  private String read(String name) throws IOException {
    return new String(Files.readAllBytes(scratch.resolve(name)), StandardCharsets.UTF_8);
  }
}
