package dev.laurel.cli.terminal;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Ctrl-C or SIGTERM. It ends the process at once, unless the command has something to close and has
 * said so with {@link #listen}.
 */
public final class StopSignal {
  private static final Duration LONGEST_CLOSING = Duration.ofSeconds(60);

  private final CountDownLatch raised = new CountDownLatch(1);
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile boolean listening;
  private volatile Runnable warning = () -> {};

  /** From now on the process waits for the command to notice the signal and return. */
  public StopSignal listen() {
    listening = true;
    return this;
  }

  /** Replaces what a command that does not listen says as the process ends. */
  public void warnIfRaised(Runnable next) {
    warning = next;
  }

  public void raise() {
    warning.run();
    raised.countDown();
  }

  public boolean isRaised() {
    return raised.getCount() == 0;
  }

  /** Whether it was raised before the time was up. */
  public boolean await(Duration time) throws InterruptedException {
    return raised.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  public void commandFinished() {
    finished.countDown();
  }

  /** The shutdown hook. */
  public void raiseAndWait() {
    raise();
    try {
      if (listening && !finished.await(LONGEST_CLOSING.toSeconds(), TimeUnit.SECONDS)) {
        System.err.println("Gave up on a clean stop.");
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
