package dev.laurel.benchmarks.faults;

import static java.util.Objects.requireNonNull;

import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Scratch;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A long-running {@code laurel} command, which is started again as an orchestrator would. */
final class Service {
  private final Scratch scratch;
  private final String name;
  private final Callable<ProcessBuilder> command;
  private @Nullable Child process;
  private boolean paused;

  Service(Scratch scratch, String name, Callable<ProcessBuilder> command) {
    this.scratch = scratch;
    this.name = name;
    this.command = command;
  }

  Child start() throws Exception {
    process = scratch.start(name, command.call());
    return process;
  }

  /** Whether a fault can be done to it. */
  boolean isUp() {
    return process != null && !paused;
  }

  void kill() {
    requireNonNull(process).kill();
    process = null;
  }

  void stop() throws IOException, InterruptedException {
    requireNonNull(process).terminate();
    process = null;
  }

  void pause(boolean on) throws IOException, InterruptedException {
    requireNonNull(process).signal(on ? "STOP" : "CONT");
    paused = on;
  }

  /** Returns the last words of a process that had ended by itself. */
  @Nullable String revive() throws Exception {
    if (process == null || process.isAlive()) {
      return null;
    }
    String said = process.failure("ended by itself").getMessage();
    start();
    return said;
  }

  @Override
  public String toString() {
    return name;
  }
}
