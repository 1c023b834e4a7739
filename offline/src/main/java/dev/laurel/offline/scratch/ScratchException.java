package dev.laurel.offline.scratch;

import java.nio.file.Path;

/** A replay cannot use its temporary folder. The message is ready to print. */
public final class ScratchException extends RuntimeException {
  ScratchException(String message) {
    super(message);
  }

  ScratchException(Path folder, Exception cause) {
    super(
        "The replay has outgrown memory, and cannot use %s (%s). Make room there, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR."
            .formatted(folder, cause.getMessage()),
        cause);
  }
}
