package dev.laurel.benchmarks.workload;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The first twenty counts and sums of a workload, as a catalog and as the SQL of an analyst. */
public final class Counters {
  private static final int RULES = 20;

  private final List<Rule> rules;

  public Counters(Workload workload) {
    rules = workload.rules().all().stream().filter(Rule::isCountOrSum).limit(RULES).toList();
  }

  public String catalog() {
    return "game: counters\n"
        + EventType.declarations(false)
        + "achievements:\n"
        + rules.stream().map(Rule::yaml).collect(Collectors.joining());
  }

  /**
   * A query for the unlocks that a table of events earns in time order. Resends are dropped among
   * the matching events only, which is cheaper and the same, since a resend has its original's
   * values.
   */
  public String query(String events) {
    var terms = new StringJoiner(", ");
    var tiers = new StringJoiner(", ");
    for (Rule rule : rules) {
      terms.add(rule.sqlTerm() + " AS \"" + rule.number() + "\"");
      long[] targets = rule.targets();
      for (int tier = 0; tier < targets.length; tier++) {
        tiers.add(
            "("
                + rule.number()
                + ", '"
                + rule.id()
                + "', "
                + (tier + 1)
                + ", "
                + targets[tier]
                + ")");
      }
    }
    return """
        WITH terms AS (SELECT player, id, time, %s FROM %s),
        matches AS (
          SELECT DISTINCT player, id, time, rule::SMALLINT AS rule, amount
          FROM terms UNPIVOT (amount FOR rule IN (COLUMNS(* EXCLUDE (player, id, time))))),
        running AS (
          SELECT *, sum(amount) OVER (
            PARTITION BY player, rule ORDER BY time, id ROWS UNBOUNDED PRECEDING) AS total
          FROM matches)
        SELECT player, achievement, tier, id AS event, time
        FROM running JOIN (VALUES %s) tiers(rule, achievement, tier, target) USING (rule)
        WHERE total >= target AND total - amount < target"""
        .formatted(terms, events, tiers);
  }

  /** Unlocks without their events, which differ with the order that the events are taken in. */
  public static List<Earned> withoutEvents(List<Earned> unlocks) {
    return unlocks.stream()
        .map(one -> new Earned(one.player(), one.achievement(), one.tier(), ""))
        .toList();
  }
}
