package dev.laurel.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A limit as the manual gives it.
 *
 * @param slack how far an attempt's size may be from what the product counts
 * @param far a size far above: a hundred times, unless the test itself could not hold that
 */
public record Edge(int most, int slack, int far) {
  /** Gives the product an input of a size, and throws if that is not taken whole. */
  public interface Attempt {
    void with(int size) throws Exception;
  }

  private static final class Refused extends RuntimeException {
    Refused(String message) {
      super(message);
    }
  }

  public Edge within(int nearby) {
    return new Edge(most, nearby, far);
  }

  public Edge upTo(int size) {
    return new Edge(most, slack, size);
  }

  /** The limit itself is accepted. One more, and far more, are refused in these words. */
  public void refuses(String words, Attempt attempt) throws Exception {
    attempt.with(most - slack);
    for (int size : new int[] {most + slack + 1, far}) {
      Throwable refusal = catchThrowable(() -> attempt.with(size));
      assertThat(refusal).as("the refusal of %,d", size).isNotNull();
      assertThat(refusal).isInstanceOf(RuntimeException.class).hasMessageContaining(words);
      assertThat(refusal.getClass().getName())
          .matches("dev\\.laurel\\..*|.*IllegalArgumentException");
      assertThat(refusal.getMessage().length()).as("the length of the message").isLessThan(100_000);
    }
  }

  /** For a refusal that is no exception: a reject, a status, or something left out. */
  public static void refuseIf(boolean refused, Object message) {
    if (refused) {
      throw new Refused(String.valueOf(message));
    }
  }

  /** So many numbered parts, with commas between. */
  public static String list(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(","));
  }
}
