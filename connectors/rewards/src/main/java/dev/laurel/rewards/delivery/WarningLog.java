package dev.laurel.rewards.delivery;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Tells the operator what is wrong, without flooding a log when everything fails at once. */
public final class WarningLog {
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final int MOST_IN_PERIOD = 20;

  private final @Nullable Consumer<String> listener;
  private long periodBegan = System.nanoTime();
  private int said;
  private long leftOut;

  /** With no listener, warnings go to SLF4J. */
  public WarningLog(@Nullable Consumer<String> listener) {
    this.listener = listener;
  }

  /** Reports one warning as one row of the log, unless there have been too many of late. */
  public synchronized void warn(String text, @Nullable Throwable cause) {
    if (System.nanoTime() - periodBegan > PERIOD.toNanos()) {
      periodBegan = System.nanoTime();
      said = 0;
    }
    if (said++ >= MOST_IN_PERIOD) {
      leftOut++;
      return;
    }
    // A line break in a player's name or a server's answer could forge a log entry.
    String line =
        text.replaceAll("\\p{Cc}+", " ")
            + (leftOut == 0 ? "" : " (%,d warnings were left out.)".formatted(leftOut));
    leftOut = 0;
    if (listener != null) {
      listener.accept(line);
    } else {
      LoggerFactory.getLogger("dev.laurel.rewards.RewardConsumer").warn("{}", line, cause);
    }
  }
}
