package dev.laurel.engine.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.state.Values;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BufferedContributionTest {
  // Those beyond ASCII are stored lowest bits first, so their bytes are in another order.
  private static final String[] CHARACTERS = {
    "\0", "a", "b", "\u007f", "ÿ", "Ā", "ſ", "\uffff", "🏆"
  };

  private final Random random = new Random(1);

  @Test
  void storedPlacesSortAsTheirValuesDo() {
    for (int pair = 0; pair < 20_000; pair++) {
      String stem = "p".repeat(random.nextInt(2) * 126);
      Object one = place(stem);
      Object other = place(stem);

      assertThat(
              Integer.signum(
                  BufferedContribution.placeOf(one).compareTo(BufferedContribution.placeOf(other))))
          .as("%s against %s", one, other)
          .isEqualTo(Integer.signum(Values.compare(one, other)));
      assertThat(BufferedContribution.placeOf(one).key(Dispatch.LIVE)).isEqualTo(one);
    }
  }

  private Object place(String stem) {
    var player = new StringBuilder(stem);
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      player.append(CHARACTERS[random.nextInt(CHARACTERS.length)]);
    }
    long time = random.nextInt(10) == 0 ? -1 : 1;
    return Values.tuple(
        Dispatch.LIVE, time, random.nextInt(10) == 0, player.toString(), random.nextLong(3));
  }
}
