package dev.laurel.benchmarks.interfaces;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A seeded history for timing measures: a play every ten minutes, one in a hundred late by up to
 * half a day, with a key for every ten plays. So what a measure keeps grows with the history.
 */
record Plays(List<Play> all) {
  static final long DAY = Duration.ofDays(1).toMillis();
  static final int GRID_WIDTH = 50;
  private static final long START = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();
  private static final long STEP = Duration.ofMinutes(10).toMillis();

  /** The amount is below 1,000. */
  record Play(long time, long key, long amount) {
    long day() {
      return time / DAY;
    }
  }

  static Plays of(long seed, int count) {
    var random = new SplittableRandom(seed);
    var all = new ArrayList<Play>();
    for (int i = 0; i < count; i++) {
      long late = i < count - 1 && random.nextInt(100) == 0 ? random.nextLong(DAY / 2) : 0;
      all.add(new Play(START + i * STEP - late, random.nextInt(count / 10), random.nextInt(1_000)));
    }
    return new Plays(all);
  }

  List<Event> events(Function<Play, String> player) {
    var events = new ArrayList<Event>();
    for (Play play : all) {
      var attributes = Attributes.of(Map.of("key", play.key(), "amount", play.amount()));
      events.add(
          new Event("e" + events.size(), player.apply(play), "play", play.time(), attributes));
    }
    return events;
  }

  Play last() {
    return all.get(all.size() - 1);
  }

  long count() {
    return all.size();
  }

  LongSummaryStatistics amounts() {
    return all.stream().mapToLong(Play::amount).summaryStatistics();
  }

  Plays ofLastDays(int days) {
    return new Plays(
        all.stream().filter(play -> last().time() - play.time() <= days * DAY).toList());
  }

  /** Those from the last one that matches. */
  Plays since(Predicate<Play> trigger) {
    int from = all.size() - 1;
    while (from > 0 && !trigger.test(all.get(from))) {
      from--;
    }
    return new Plays(all.subList(from, all.size()));
  }

  Stream<Plays> by(Function<Play, ?> key) {
    return all.stream().collect(groupingBy(key)).values().stream().map(Plays::new);
  }

  long distinct(Function<Play, ?> value) {
    return by(value).count();
  }

  long bestKey(ToLongFunction<Plays> measure) {
    return by(Play::key).mapToLong(measure).max().orElseThrow();
  }

  long streak(long today) {
    Set<Long> days = all.stream().map(Play::day).collect(toSet());
    return LongStream.iterate(days.contains(today) ? today : today - 1, days::contains, d -> d - 1)
        .count();
  }

  /** With the keys on a grid, each taken off it by an amount below {@code forgetBelow}. */
  long largestGroup(int forgetBelow) {
    Set<Long> held =
        by(Play::key)
            .map(Plays::last)
            .filter(play -> play.amount() >= forgetBelow)
            .map(Play::key)
            .collect(toCollection(TreeSet::new));
    long largest = 0;
    while (!held.isEmpty()) {
      var group = new ArrayList<>(List.of(held.iterator().next()));
      held.remove(group.get(0));
      for (int at = 0; at < group.size(); at++) {
        long node = group.get(at);
        Stream.of(node - 1, node + 1, node - GRID_WIDTH, node + GRID_WIDTH)
            .filter(held::remove)
            .forEach(group::add);
      }
      largest = Math.max(largest, group.size());
    }
    return largest;
  }
}
