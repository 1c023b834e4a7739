package dev.laurel.engine.measure;

import static dev.laurel.engine.Events.DAY;
import static dev.laurel.engine.Events.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.outcome.Unlock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each measure, with its modifiers, against a restatement that keeps every event. */
class NaiveComparisonTest {
  @ParameterizedTest
  @ValueSource(strings = {"count", "sum", "max", "min", "latest", "distinct", "sequence"})
  void measureWithEveryMixOfModifiers(String measure) {
    var random = new Random(measure.hashCode());
    for (int keying = 0; keying < 3; keying++) {
      for (int timing = 0; timing < 4; timing++) {
        compare(
            new NaiveStat(
                measure,
                keying > 0,
                keying > 1,
                timing % 2 * 60L,
                timing / 2 * (keying > 0 ? 40L : 5L)),
            random);
      }
    }
  }

  private static void compare(NaiveStat naive, Random random) {
    var gauge = new Gauge(naive.yaml(), random);
    long clock = 0;
    long now = Long.MIN_VALUE;
    for (int i = 0; i < 400; i++) {
      clock += random.nextInt(60) == 0 ? random.nextInt(90) : random.nextInt(3);
      long dated = random.nextInt(4) == 0 ? clock - random.nextInt(-40, 80) : clock;
      long time = Math.min(dated, clock);
      String victim = "v" + random.nextInt(1 + random.nextInt(30));
      long damage = random.nextInt(-20, 30);
      String type =
          random.nextInt(150) == 0
              ? "claim"
              : naive.keyed() && random.nextInt(8) == 0 ? "died" : "kill";
      var attributes =
          new HashMap<String, Object>(Map.of("victim", victim, "killer", victim, "damage", damage));
      String lacking = List.of("victim", "damage", "").get(Math.min(2, random.nextInt(20)));
      attributes.remove(lacking);
      if (type.equals("kill") && naive.skipsWithout(lacking)) {
        assertThat(gauge.touched(type, dated, clock, attributes))
            .as("%s, event %d", naive.yaml(), i)
            .isEmpty();
        continue;
      }
      now = Math.max(now, time);
      switch (type) {
        case "claim" -> naive.hits().clear();
        case "died" -> naive.hits().remove(victim);
        default ->
            naive.add(
                victim,
                new NaiveStat.Hit(
                    time, lacking.equals("damage") ? NaiveStat.LAST_STEP_ONLY : damage),
                now);
      }
      assertThat(gauge.touched(type, dated, clock, attributes))
          .as("%s, event %d", naive.yaml(), i)
          .extracting(unlock -> unlock.context().get("it"), Unlock::time)
          .containsExactly(tuple(naive.value(now), now));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0",
    "'', 1",
    "'', 3",
    "sunday, 0",
    "'saturday, sunday', 0",
    "'saturday, sunday', 2",
    "'monday, wednesday, thursday', 1"
  })
  void streakWithRestDaysPassesAndLateEvents(String restDays, int mostPasses) {
    var random = new Random(restDays.length() + mostPasses);
    String stat =
        "event: login, streak: day, reset: died"
            + (restDays.isEmpty() ? "" : ", rest: [" + restDays + "]")
            + (mostPasses == 0 ? "" : ", freeze: {event: bought, max: " + mostPasses + "}");
    Predicate<Long> rests = rests(restDays);
    var gauge = new Gauge(stat, random);
    for (int round = 0; round < 60; round++) {
      var played = new HashSet<Long>();
      var passes = new ArrayList<Long>();
      int span = round % 10 == 0 ? 150 : 24;
      int lateness = random.nextInt(1, span);
      for (int i = 0; i < span * 1.5; i++) {
        long day = (long) (i / 1.5) - random.nextInt(random.nextBoolean() ? 1 : lateness);
        boolean banks = mostPasses > 0 && random.nextInt(4) == 0;
        (banks ? passes : played).add(day);
        assertThat(gauge.after(banks ? "bought" : "login", day * DAY, Map.of()))
            .as("day %d, played %s, passes %s", day, played, passes)
            .isEqualTo(streak(day, span, played, passes, rests, mostPasses));
      }
      gauge.after("died", 0, Map.of());
    }
  }

  @ParameterizedTest
  @CsvSource({"'', 0, false", "'', 2, true", "'saturday, sunday', 1, false", "sunday, 0, true"})
  void streakOfManyKeysOnAnyDay(String restDays, int mostPasses, boolean summed) {
    var random = new Random(restDays.length() + mostPasses);
    var gauge =
        new Gauge(
            "event: kill, streak: day, by: match, forget: {event: died, key: match}"
                + (summed ? ", each: value * value + 1" : "")
                + (restDays.isEmpty() ? "" : ", rest: [" + restDays + "]")
                + (mostPasses == 0 ? "" : ", freeze: {event: claim, max: " + mostPasses + "}"),
            random);
    record Days(Set<Long> played, List<Long> passes) {}
    var keys = new HashMap<String, Days>();
    for (int i = 0; i < 500; i++) {
      long day = i / 12L - random.nextInt(random.nextInt(5) == 0 ? 9 : 1);
      String key = "m" + (i / 60 + random.nextInt(1 + random.nextInt(24)));
      int choice = random.nextInt(20);
      String type = choice == 0 ? "died" : choice < 4 && mostPasses > 0 ? "claim" : "kill";
      Days days = keys.computeIfAbsent(key, any -> new Days(new HashSet<>(), new ArrayList<>()));
      switch (type) {
        case "died" -> keys.remove(key);
        case "claim" -> days.passes().add(day);
        default -> days.played().add(day);
      }
      LongStream runs =
          keys.values().stream()
              .mapToLong(
                  one -> streak(day, 45, one.played(), one.passes(), rests(restDays), mostPasses));
      assertThat(gauge.after(type, day * DAY, Map.of("match", key)))
          .as("event %d", i)
          .isEqualTo(summed ? runs.map(run -> run * run + 1).sum() : runs.max().orElse(0));
    }
  }

  private static Predicate<Long> rests(String days) {
    return day ->
        days.contains(LocalDate.ofEpochDay(day).getDayOfWeek().name().toLowerCase(Locale.ROOT));
  }

  /** Walks the days in order, giving each one of a run that run's counter. */
  private static long streak(
      long today, int span, Set<Long> played, List<Long> passes, Predicate<Long> rests, int most) {
    var runs = new HashMap<Long, long[]>();
    long[] run = null;
    int bank = 0;
    for (long day = -span; day <= span; day++) {
      bank = Math.min(most, bank + Collections.frequency(passes, day));
      if (played.contains(day)) {
        run = run == null ? new long[1] : run;
        run[0]++;
      } else if (run != null && !rests.test(day)) {
        run = bank > 0 ? run : null;
        bank = Math.max(0, bank - 1);
      }
      runs.put(day, run);
    }
    long[] found = runs.get(today) != null ? runs.get(today) : runs.get(today - 1);
    return found == null ? 0 : found[0];
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 25, 90})
  void connectedAsNodesComeChangeAndGo(int tiles) {
    var random = new Random(tiles);
    var gauge =
        new Gauge(
            "event: built, connected: {node: tile, links: borders}, forget: {event: lost, key: tile}",
            random);
    var held = new HashMap<String, List<String>>();
    for (int i = 0; i < 700; i++) {
      String tile = "t" + random.nextInt(tiles);
      var borders = random.ints(random.nextInt(3), 0, tiles).mapToObj(n -> "t" + n).toList();
      boolean lost = random.nextInt(4) == 0;
      held.compute(tile, (same, old) -> lost ? null : borders);
      assertThat(
              gauge.after(lost ? "lost" : "built", START, Map.of("tile", tile, "borders", borders)))
          .as("event %d", i)
          .isEqualTo(largestGroup(held));
    }
  }

  private static long largestGroup(Map<String, List<String>> held) {
    var groups = new HashMap<String, Set<String>>();
    held.keySet().forEach(node -> groups.put(node, Set.of(node)));
    held.forEach(
        (node, links) ->
            links.stream()
                .filter(held::containsKey)
                .forEach(
                    link -> {
                      var joined = new HashSet<>(groups.get(node));
                      joined.addAll(groups.get(link));
                      joined.forEach(member -> groups.put(member, joined));
                    }));
    return groups.values().stream().mapToLong(Set::size).max().orElse(0);
  }
}
