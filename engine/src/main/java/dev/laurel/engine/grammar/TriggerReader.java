package dev.laurel.engine.grammar;

import dev.laurel.engine.achievement.Trigger;
import dev.laurel.engine.expression.Condition;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.grammar.Part.Gives;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the triggers of one achievement, giving each its bit. */
final class TriggerReader {
  private final List<Trigger> triggers = new ArrayList<>();
  private final Errors errors;

  TriggerReader(Errors errors) {
    this.errors = errors;
  }

  /** A reader that goes on from this one's triggers. */
  TriggerReader reportingTo(Errors others) {
    var next = new TriggerReader(others);
    next.triggers.addAll(triggers);
    return next;
  }

  List<Trigger> all() {
    return List.copyOf(triggers);
  }

  /** The event types that a trigger, a stat or a step names. */
  static List<Node> eventsOf(Node trigger) {
    return trigger instanceof Mapping written ? written.items("event") : List.of(trigger);
  }

  List<Trigger> read(Part owner, String key, String role, Vocabulary names) {
    return owner.node().items(key).stream().map(item -> read(item, role, null, names)).toList();
  }

  /**
   * Reads one trigger.
   *
   * @param defaultKey the {@code by} that applies if it has none of its own
   */
  Trigger read(Node node, String role, @Nullable Node defaultKey, Vocabulary all) {
    Vocabulary names = all.of(eventsOf(node).stream().map(Node::text).distinct().toList());
    eventsOf(node).forEach(type -> checkDeclared(type, all.definitions().types()));
    var part = new Part(node instanceof Mapping map ? map : Mapping.empty(node.place()), errors);
    String keyName = part.node().has("key") ? "key" : "by";
    Node key = part.node().has(keyName) ? part.node().get(keyName) : defaultKey;
    Condition where = part.where(names);
    checkCanMatch(part, where, names);
    if (triggers.size() == Long.SIZE) {
      errors.add(
          node.place(),
          "An achievement may have 64 stats, steps and triggers in all. Split it, and join the parts with a rule on `unlock` events.");
    }
    var trigger =
        new Trigger(
            1L << triggers.size(),
            role,
            names.types(),
            where,
            part.expression("for", names.withoutStats("for"), Gives.ONE_OR_MANY),
            key == null ? null : part.expression(keyName, key, names, Gives.ONE));
    triggers.add(trigger);
    return trigger;
  }

  private void checkDeclared(Node type, EventTypes types) {
    if (!types.names().contains(type.text())) {
      errors.add(
          type.place(),
          "`%s` is not declared under `events`.%s"
              .formatted(type.text(), Errors.suggest(type.text(), types.names())));
    }
  }

  private static void checkCanMatch(Part part, Condition where, Vocabulary names) {
    for (Expression clause : where.clauses()) {
      if (Ceilings.isConstant(clause) && !Boolean.TRUE.equals(Ceilings.constant(clause))) {
        part.refuse("where", "`%s` is never true, so no event can match.".formatted(clause));
      }
    }
    for (Condition.Gate gate : where.gates()) {
      for (Condition.Gate other : where.gates()) {
        if (gate instanceof Condition.OneOf
            && gate.slot() == other.slot()
            && gate.values().stream().noneMatch(other::admits)) {
          part.refuse(
              "where",
              "No event can meet both `%s` and `%s`. Did you mean `||`?"
                  .formatted(gate.clause(), other.clause()));
          return;
        }
      }
      if (names.types().equals(List.of(EventTypes.UNLOCK))
          && gate.slot() == names.definitions().types().slot("achievement")) {
        gate.values()
            .forEach(id -> Relations.checkKnown(id.toString(), part, "where", names.definitions()));
      }
    }
  }
}
