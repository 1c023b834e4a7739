package dev.laurel.offline.scratch;

import dev.laurel.engine.LaurelException;
import java.nio.file.Path;

/** A replay cannot use its temporary folder. The message is ready to print. */
public final class ScratchException extends LaurelException {
  ScratchException(String message) {
    super(Kind.FAILED, message);
  }

  ScratchException(Path folder, Exception cause) {
    super(
        Kind.FAILED,
        "The replay has outgrown memory, and cannot use %s (%s). Make room there, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR."
            .formatted(folder, cause.getMessage()),
        cause);
  }
}
