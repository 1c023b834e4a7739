package dev.laurel.engine.expression;

import dev.cel.common.ast.CelExpr;
import dev.laurel.engine.state.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the clauses that an index can answer: {@code a == 1}, {@code a in [1, 2]}, {@code !a},
 * {@code a > 1}.
 */
final class Gates {
  // An index holds a row of bits for each value.
  private static final int MOST_VALUES = 1_000;

  private static final Set<String> COMPARISONS = Set.of("_<_", "_<=_", "_>_", "_>=_", "_!=_");

  private Gates() {}

  static Condition.@Nullable Gate of(CelExpr tree, Expression clause) {
    List<CelExpr> arguments = tree.callOrDefault().args();
    if (Trees.isCall(tree, "_==_")) {
      var gate = gate(clause, arguments.get(0), List.of(arguments.get(1)));
      return gate != null ? gate : gate(clause, arguments.get(1), List.of(arguments.get(0)));
    }
    String function = tree.callOrDefault().function();
    if (COMPARISONS.contains(function)) {
      var bound = bound(clause, function, arguments.get(0), arguments.get(1), false);
      return bound != null
          ? bound
          : bound(clause, function, arguments.get(1), arguments.get(0), true);
    }
    if (Trees.isCall(tree, "@in")) {
      CelExpr list = arguments.get(1);
      if (list.getKind() == CelExpr.ExprKind.Kind.LIST) {
        return gate(clause, arguments.get(0), list.list().elements());
      }
      return value(list, clause) instanceof List<?> values
          ? onValues(clause, arguments.get(0), values)
          : null;
    }
    return Trees.isCall(tree, "!_")
        ? onValues(clause, arguments.get(0), List.of(false))
        : onValues(clause, tree, List.of(true));
  }

  /** For a name tested against literals, the test and their types; else empty. */
  static String shape(CelExpr tree) {
    String function = tree.callOrDefault().function();
    List<CelExpr> arguments = tree.callOrDefault().args();
    if (!(COMPARISONS.contains(function) || function.equals("_==_") || function.equals("@in"))
        || arguments.get(0).getKind() != CelExpr.ExprKind.Kind.IDENT) {
      return "";
    }
    boolean listed = arguments.get(1).getKind() == CelExpr.ExprKind.Kind.LIST;
    var shape = new StringBuilder(function).append(listed ? " list" : "");
    for (CelExpr operand : listed ? arguments.get(1).list().elements() : arguments.subList(1, 2)) {
      Object literal = Trees.literal(operand);
      if (literal == null) {
        return "";
      }
      shape.append(' ').append(literal.getClass().getSimpleName());
    }
    return shape.toString();
  }

  private static Condition.@Nullable Gate bound(
      Expression clause, String function, CelExpr attribute, CelExpr constant, boolean mirrored) {
    Condition.Gate equal = gate(clause, attribute, List.of(constant));
    Object bound = equal == null ? null : equal.values().iterator().next();
    boolean unequal = function.equals("_!=_");
    if (equal == null || bound == null || !(unequal || bound instanceof Number)) {
      return null;
    }
    boolean below = function.contains(mirrored ? ">" : "<");
    return new Condition.Bound(
        clause, equal.slot(), bound, below || unequal, function.contains("=") && !unequal, !below);
  }

  private static Condition.@Nullable Gate gate(
      Expression clause, CelExpr attribute, List<CelExpr> nodes) {
    var values = new ArrayList<@Nullable Object>();
    nodes.forEach(node -> values.add(value(node, clause)));
    return onValues(clause, attribute, values);
  }

  private static Condition.@Nullable Gate onValues(
      Expression clause, CelExpr node, List<?> values) {
    if (values.size() > MOST_VALUES
        || !(variable(node, clause) instanceof Variable.Attribute attribute)) {
      return null;
    }
    var keys = new HashSet<Object>();
    for (Object value : values) {
      // Past 2^53, whether an int equals a double is CEL's to say.
      boolean exact = value instanceof Number number && Math.abs(number.doubleValue()) < 0x1p53;
      if (value == null || !(exact || value instanceof String || value instanceof Boolean)) {
        return null;
      }
      keys.add(Values.key(value));
    }
    return new Condition.OneOf(clause, attribute.slot(), keys);
  }

  private static @Nullable Object value(CelExpr node, Expression clause) {
    return variable(node, clause) instanceof Variable.Constant constant
        ? constant.value()
        : Trees.literal(node);
  }

  private static @Nullable Variable variable(CelExpr node, Expression clause) {
    return clause.variables().get(node.identOrDefault().name());
  }
}
