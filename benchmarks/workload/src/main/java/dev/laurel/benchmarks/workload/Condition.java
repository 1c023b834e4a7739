package dev.laurel.benchmarks.workload;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A rule's {@code where}: CEL for Laurel, and a few machine instructions for the peers. The first
 * three are bit sets of the positions allowed.
 */
record Condition(long kinds, long groups, long subjects, int least, int most) {
  private static final long ANY = -1;

  /** An equality, {@code in} or range test, or two, that about three events in ten pass. */
  static Condition broad(EventType type, RandomGenerator random) {
    long kind = pick(1, type.kind().size(), random);
    int all = Integer.MAX_VALUE;
    return switch (random.nextInt(10)) {
      case 0, 1, 2 -> new Condition(kind, ANY, ANY, 0, all);
      case 3 -> new Condition(ANY, pick(1, type.group().size(), random), ANY, 0, all);
      case 4, 5 -> new Condition(ANY, pick(3, type.group().size(), random), ANY, 0, all);
      case 6, 7 ->
          new Condition(ANY, ANY, ANY, type.amountReachedBy(random.nextDouble(0.2, 0.6)), all);
      case 8 ->
          new Condition(
              ANY,
              ANY,
              ANY,
              type.amountReachedBy(random.nextDouble(0.6, 0.8)),
              type.amountReachedBy(random.nextDouble(0.2, 0.4)));
      default ->
          new Condition(kind, ANY, ANY, type.amountReachedBy(random.nextDouble(0.4, 0.8)), all);
    };
  }

  /** This condition, for one or two subjects only. */
  Condition narrowed(RandomGenerator random) {
    long few = pick(random.nextInt(1, 3), EventType.SUBJECTS, random);
    return new Condition(kinds, groups, few, least, most);
  }

  private static long pick(int count, int size, RandomGenerator random) {
    long picked = 0;
    while (Long.bitCount(picked) < count) {
      picked |= 1L << random.nextInt(size);
    }
    return picked;
  }

  boolean test(GameEvent event) {
    long allowed =
        (kinds >>> event.kind()) & (groups >>> event.group()) & (subjects >>> event.subject());
    return (allowed & 1) != 0 && event.amount() >= least && event.amount() <= most;
  }

  boolean capsAmount() {
    return most != Integer.MAX_VALUE;
  }

  String cel(EventType type) {
    return Stream.of(
            cel(type.subject(), subjects),
            cel(type.kind(), kinds),
            cel(type.group(), groups),
            least > 0 ? type.amount() + " >= " + least : "",
            capsAmount() ? type.amount() + " <= " + most : "")
        .filter(clause -> !clause.isEmpty())
        .collect(joining(" && "));
  }

  private static String cel(Choice choice, long allowed) {
    if (allowed == ANY) {
      return "";
    }
    List<String> values =
        IntStream.range(0, choice.size())
            .filter(position -> ((allowed >>> position) & 1) != 0)
            .mapToObj(position -> "'" + choice.value(position) + "'")
            .toList();
    return choice.name() + (values.size() == 1 ? " == " + values.get(0) : " in " + values);
  }
}
