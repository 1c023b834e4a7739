package dev.laurel.broker;

import java.nio.file.Path;
import org.apache.kafka.common.utils.internals.Exit;
import org.jspecify.annotations.Nullable;

/** Says why Kafka ends the process, which it does when it cannot write, with only a log line. */
record BrokerExit(Path folder) implements Exit.Procedure {
  // The failed write may have been this large, so a full disk need not show as zero.
  private static final long FULL_BYTES = 16 << 20;

  void install() {
    Exit.setHaltProcedure(this);
    // A clean stop would only wait for the broker that has failed.
    Exit.setExitProcedure(this);
  }

  @Override
  public synchronized void execute(int status, @Nullable String unused) {
    System.err.println(explain(folder.toFile().getUsableSpace()));
    Runtime.getRuntime().halt(1);
  }

  String explain(long freeBytes) {
    return freeBytes < FULL_BYTES
        ? "The disk of %s is full, so the embedded broker has stopped. Make room, and start again."
            .formatted(folder)
        : ("The embedded broker has stopped, most likely because it cannot write to %s. Check that"
                + " disk and any quota, and start again. --verbose shows Kafka's own reason.")
            .formatted(folder);
  }
}
