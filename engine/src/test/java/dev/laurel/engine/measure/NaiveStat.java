package dev.laurel.engine.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * A stat restated from the rules: it keeps every match, and works its value out anew each time.
 *
 * @param within in milliseconds; 0 if there is none, and so for {@code gap}
 */
record NaiveStat(
    String measure,
    boolean keyed,
    boolean summed,
    long within,
    long gap,
    Map<String, List<Hit>> hits) {
  /** A kill or, for a sequence, the step that its damage names. */
  record Hit(long time, long damage) {}

  /** Stands for no damage, with which a kill serves only the last step of the sequence. */
  static final long LAST_STEP_ONLY = 1;

  static final String SEQUENCE =
      "sequence: [{event: kill, where: damage % 2 == 0}, {event: kill, where: damage % 3 == 0}, {event: kill}]";

  NaiveStat(String measure, boolean keyed, boolean summed, long within, long gap) {
    this(measure, keyed, summed, within, gap, new TreeMap<>());
  }

  String yaml() {
    return (measure.equals("sequence")
            ? SEQUENCE
            : measure.equals("count") ? "event: kill" : "event: kill, " + measure + ": damage")
        + (keyed ? ", by: victim, forget: {event: died, key: killer}" : "")
        + (summed ? ", each: value" : "")
        + (within > 0 ? ", within: " + within + "ms" : "")
        + (gap > 0 ? ", gap: " + gap + "ms" : "")
        + ", reset: claim";
  }

  /** Whether a kill that lacks this attribute is as if it had never come. */
  boolean skipsWithout(String attribute) {
    return switch (attribute) {
      case "victim" -> keyed;
      case "damage" -> !Set.of("count", "sequence").contains(measure);
      default -> false;
    };
  }

  void add(String victim, Hit hit, long now) {
    expire(now);
    List<Hit> chain = hits.computeIfAbsent(keyed ? victim : "", key -> new ArrayList<>());
    long oldest = chain.stream().mapToLong(Hit::time).min().orElse(hit.time());
    if (gap == 0 || oldest - hit.time() <= gap) {
      chain.add(hit);
    }
  }

  private void expire(long now) {
    hits.values()
        .removeIf(chain -> gap > 0 && chain.stream().allMatch(hit -> now - hit.time() > gap));
  }

  Long value(long now) {
    expire(now);
    var values =
        hits.values().stream()
            .map(chain -> of(chain, now))
            .filter(Objects::nonNull)
            .mapToLong(Long::longValue)
            .summaryStatistics();
    if (summed) {
      return values.getSum();
    }
    if (values.getCount() == 0) {
      return Set.of("max", "min", "latest").contains(measure) ? null : Long.valueOf(0);
    }
    return measure.equals("min") ? values.getMin() : values.getMax();
  }

  /** Null if nothing of this key counts. */
  private Long of(List<Hit> all, long now) {
    List<Hit> live = all.stream().filter(hit -> within == 0 || now - hit.time() <= within).toList();
    if (live.isEmpty()) {
      return null;
    }
    LongStream terms = live.stream().mapToLong(Hit::damage);
    return switch (measure) {
      case "count" -> terms.count();
      case "sum" -> terms.sum();
      case "max" -> terms.max().orElseThrow();
      case "min" -> terms.min().orElseThrow();
      case "distinct" -> terms.distinct().count();
      case "latest" ->
          live.stream().reduce((a, b) -> b.time() >= a.time() ? b : a).orElseThrow().damage();
      default -> furthestAttempt(all, now);
    };
  }

  private long furthestAttempt(List<Hit> all, long now) {
    long furthest = 0;
    for (int start = 0; start < all.size(); start++) {
      if (all.get(start).damage() % 2 == 0
          && (within == 0 || now - all.get(start).time() <= within)) {
        long steps = 1;
        for (Hit hit : all.subList(start + 1, all.size())) {
          steps += steps == 2 || (steps == 1 && hit.damage() % 3 == 0) ? 1 : 0;
        }
        furthest = Math.max(furthest, steps);
      }
    }
    return furthest;
  }
}
