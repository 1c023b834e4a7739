package dev.laurel.engine.grammar;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Stat;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.ValueType;
import dev.laurel.engine.expression.Variable;
import dev.laurel.engine.expression.VisibleNames;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The stats of one achievement, read together because their expressions read each other.
 *
 * @param parts how each is written, by name; an inline stat's name is empty
 * @param names what the achievement's other expressions see
 * @param triggers holds the stats' triggers, and goes on to read the achievement's own
 */
record Stats(
    Map<String, Part> parts, List<StatReader.Read> read, Vocabulary names, TriggerReader triggers) {

  static Map<String, Part> written(Part achievement) {
    if (!achievement.has("stats")) {
      return Map.of("", achievement);
    }
    var parts = new LinkedHashMap<String, Part>();
    Part stats = achievement.inner("stats");
    stats.node().entries().keySet().forEach(name -> parts.put(name, stats.inner(name)));
    return parts;
  }

  static Stats read(Part achievement, Vocabulary base, boolean repeats) {
    Map<String, Part> parts = written(achievement);
    checkNames(achievement, base);
    // A stat's type may depend on its own type, or another stat's. Guess int, and read again until
    // it holds.
    Map<String, VisibleNames.Binding> guess = firstGuess(parts);
    for (int round = 0; ; round++) {
      var errors = new Errors();
      var triggers = new TriggerReader(errors);
      var read = new ArrayList<StatReader.Read>();
      var found = new HashMap<String, VisibleNames.Binding>();
      for (var part : parts.entrySet()) {
        var stat = new Part(part.getValue().node(), errors);
        read.add(
            new StatReader(part.getKey(), stat, base.with(guess), triggers)
                .read(read.size(), repeats));
        found.putAll(part.getKey().isEmpty() ? Map.of() : read.get(read.size() - 1).names());
      }
      if (found.equals(guess) || round > parts.size()) {
        achievement.errors().addAll(errors);
        var stats =
            new Stats(parts, read, base.with(found), triggers.reportingTo(achievement.errors()));
        stats.checkEachCircles();
        return stats;
      }
      guess = found;
    }
  }

  private static Map<String, VisibleNames.Binding> firstGuess(Map<String, Part> parts) {
    var guess = new HashMap<String, VisibleNames.Binding>();
    int position = 0;
    for (String name : parts.keySet()) {
      if (!name.isEmpty()) {
        guess.put(
            name, new VisibleNames.Binding(new Variable.Stat(position++, false), ValueType.INT));
      }
    }
    return guess;
  }

  private static void checkNames(Part achievement, Vocabulary base) {
    if (!achievement.has("stats")) {
      return;
    }
    for (String key : Grammar.STAT.names()) {
      if (achievement.has(key) && !key.equals("target")) {
        achievement.refuse(
            key, "Beside `stats`, `%s` belongs to one of them. Move it there.".formatted(key));
      }
    }
    var stats = achievement.node().mapping("stats").entries();
    if (achievement.node().get("stats") != null
        && (stats.isEmpty() || stats.size() > Achievement.MOST_STATS)) {
      achievement.refuse(
          "stats", "`stats` must have from 1 to " + Achievement.MOST_STATS + " stats.");
    }
    for (Node.Entry stat : stats.values()) {
      String name = stat.key().text();
      Vocabulary.checkName(stat.key(), "", achievement.errors());
      if (base.definitions().constants().containsKey(name)
          || base.types().stream()
              .anyMatch(type -> base.definitions().types().attribute(type, name) != null)) {
        achievement
            .errors()
            .add(
                stat.key().place(),
                "`%s` is also an attribute or a constant. Rename the stat.".formatted(name));
      }
    }
  }

  private void checkEachCircles() {
    var reads = new LinkedHashMap<String, List<String>>();
    for (StatReader.Read stat : read) {
      Expression each = stat.each();
      reads.put(
          stat.stat().name(), each == null ? List.of() : List.copyOf(each.variables().keySet()));
    }
    for (List<String> circle : Cycles.in(reads)) {
      Objects.requireNonNull(parts.get(circle.get(0)))
          .refuse(
              "each",
              "`each` reads its own stat (%s), which has no end."
                  .formatted(String.join(" → ", circle)));
    }
  }

  List<Stat> list() {
    return read.stream().map(StatReader.Read::stat).toList();
  }

  boolean anyHas(String key) {
    return parts.values().stream().anyMatch(part -> part.has(key));
  }
}
