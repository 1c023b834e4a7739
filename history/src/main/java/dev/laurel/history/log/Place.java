package dev.laurel.history.log;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the reading of a partition stopped.
 *
 * @param offset the next to read
 * @param receipt the greatest append time before it
 * @param applied the last command that the records before it were read by
 */
public record Place(long offset, long receipt, int applied) {
  static final Place START = new Place(0, Long.MIN_VALUE, -1);

  /** Whether reading can go on from these, one for each partition that now has such an end. */
  public static boolean stillHold(List<Place> places, long[] ends, Commands commands) {
    int changed = commands.lastToChangeThePast();
    return places.size() == ends.length
        && IntStream.range(0, ends.length)
            .allMatch(at -> places.get(at).offset <= ends[at] && places.get(at).applied >= changed);
  }
}
