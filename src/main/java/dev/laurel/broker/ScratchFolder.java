package dev.laurel.broker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** A temporary folder that goes, with all in it, when closed. */
public record ScratchFolder(Path path) implements AutoCloseable {
  public static ScratchFolder create(String prefix) throws IOException {
    return new ScratchFolder(Files.createTempDirectory(prefix));
  }

  @Override
  public void close() throws IOException {
    Utils.delete(path.toFile());
  }
}
