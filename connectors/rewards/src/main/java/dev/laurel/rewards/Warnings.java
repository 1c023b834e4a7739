package dev.laurel.rewards;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Tells the operator what is wrong, without flooding a log when everything fails at once. */
final class Warnings {
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final int MOST_IN_PERIOD = 20;

  private final @Nullable Consumer<String> listener;
  private long periodBegan = System.nanoTime();
  private int said;
  private long leftOut;

  Warnings(@Nullable Consumer<String> listener) {
    this.listener = listener;
  }

  synchronized void warn(String text, @Nullable Throwable cause) {
    if (System.nanoTime() - periodBegan > PERIOD.toNanos()) {
      periodBegan = System.nanoTime();
      said = 0;
    }
    if (said++ >= MOST_IN_PERIOD) {
      leftOut++;
      return;
    }
    // A player's name, or a server's answer, must not pass for a line of its own.
    String line =
        text.replaceAll("\\p{Cc}+", " ")
            + (leftOut == 0 ? "" : " (%,d warnings were left out.)".formatted(leftOut));
    leftOut = 0;
    if (listener != null) {
      listener.accept(line);
    } else {
      LoggerFactory.getLogger(RewardConsumer.class).warn("{}", line, cause);
    }
  }
}
