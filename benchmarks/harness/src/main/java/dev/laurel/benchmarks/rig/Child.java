package dev.laurel.benchmarks.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process that the benchmark started. Every wait for it is bounded. */
public final class Child {
  private static final Duration TO_START_OR_STOP = Duration.ofMinutes(1);
  private static final Duration TO_FINISH = Duration.ofMinutes(20);

  private final String name;
  private final Path out;
  private final Path err;
  private final Process process;

  Child(String name, ProcessBuilder command, Path folder) throws IOException {
    this.name = name;
    this.out = folder.resolve("stdout");
    this.err = folder.resolve("stderr");
    this.process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** The file that holds its standard output. */
  public Path output() {
    return out;
  }

  long pid() {
    return process.pid();
  }

  public Duration cpu() throws IOException {
    Optional<Duration> cpu = process.info().totalCpuDuration();
    requireAlive();
    return cpu.orElseThrow(() -> new BenchmarkException("This system reports no CPU times."));
  }

  public void requireAlive() throws IOException {
    if (!process.isAlive()) {
      throw failure("ended with exit code " + process.exitValue());
    }
  }

  /** Waits for a line that begins with {@code ready}, and returns it. */
  public String awaitReady() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TO_START_OR_STOP.toNanos();
    while (System.nanoTime() < deadline) {
      Optional<String> ready = lines().stream().filter(line -> line.startsWith("ready")).findAny();
      if (ready.isPresent()) {
        return ready.get();
      }
      requireAlive();
      Thread.sleep(50);
    }
    throw failure("was not ready in time");
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public boolean isReady() throws IOException {
    return lines().stream().anyMatch(line -> line.startsWith("ready"));
  }

  public void signal(String signal) throws IOException, InterruptedException {
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()).start().waitFor();
  }

  public int awaitExit() throws IOException, InterruptedException {
    await(TO_FINISH);
    return process.exitValue();
  }

  /** Waits until it has ended by itself, with exit code 0. */
  public void awaitSuccess() throws IOException, InterruptedException {
    if (awaitExit() != 0) {
      throw failure("ended with exit code " + process.exitValue());
    }
  }

  /** Stops a peer, which also ends this way if the harness is killed. */
  void endInput() throws IOException, InterruptedException {
    process.getOutputStream().close();
    await(TO_START_OR_STOP);
  }

  /** Asks it to stop, so that a profiler in it can write its file. */
  public void terminate() throws IOException, InterruptedException {
    process.destroy();
    await(TO_START_OR_STOP);
  }

  public void kill() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  private void await(Duration limit) throws IOException, InterruptedException {
    if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
      throw failure("did not end within " + limit.toSeconds() + " s");
    }
  }

  public BenchmarkException failure(String what) throws IOException {
    List<String> said = Files.readAllLines(err);
    List<String> last = said.subList(Math.max(0, said.size() - 40), said.size());
    return new BenchmarkException(name + " " + what + ".\n" + String.join("\n", last));
  }

  private List<String> lines() throws IOException {
    return Stream.concat(Files.readAllLines(out).stream(), Files.readAllLines(err).stream())
        .toList();
  }
}
