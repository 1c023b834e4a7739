package dev.laurel.benchmarks.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Utils;

/** Owns a run's processes and files, and removes them when it is closed or the JVM is stopped. */
public final class Scratch implements AutoCloseable {
  private final Path root;
  private final List<Child> children = new ArrayList<>();
  private boolean closed;

  public Scratch() throws IOException {
    root = Files.createTempDirectory("laurel-benchmark-");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  public synchronized Path folder(String name) throws IOException {
    return Files.createTempDirectory(root, name + "-");
  }

  /** Starts a process, with its output in files. */
  public synchronized Child start(String name, ProcessBuilder command) throws IOException {
    if (closed) {
      throw new BenchmarkException("Interrupted.");
    }
    var child = new Child(name, command, folder(name));
    children.add(child);
    return child;
  }

  @Override
  public synchronized void close() {
    closed = true;
    children.forEach(Child::kill);
    try {
      Utils.delete(root.toFile());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
