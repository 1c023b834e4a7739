package dev.laurel.engine.expression;

import com.google.common.collect.ImmutableList;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks and rebuilds CEL's syntax trees. */
final class Trees {
  private Trees() {}

  static boolean isCall(CelExpr node, String function) {
    return node.getKind() == Kind.CALL && node.call().function().equals(function);
  }

  /** A literal's value, if it is one that an attribute can have. */
  static @Nullable Object literal(CelExpr node) {
    if (node.getKind() != Kind.CONSTANT) {
      return null;
    }
    CelConstant constant = node.constant();
    return switch (constant.getKind()) {
      case BOOLEAN_VALUE -> constant.booleanValue();
      case INT64_VALUE -> constant.int64Value();
      case DOUBLE_VALUE -> constant.doubleValue();
      case STRING_VALUE -> constant.stringValue();
      default -> null;
    };
  }

  static List<CelExpr> children(CelExpr node) {
    var children = new ArrayList<CelExpr>();
    CelExpr unused =
        mapChildren(
            node,
            child -> {
              children.add(child);
              return child;
            });
    return children;
  }

  /** The tree with every node replaced, children first. */
  static CelExpr rewrite(CelExpr node, UnaryOperator<CelExpr> replace) {
    return replace.apply(mapChildren(node, child -> rewrite(child, replace)));
  }

  private static CelExpr mapChildren(CelExpr node, UnaryOperator<CelExpr> map) {
    long id = node.id();
    return switch (node.getKind()) {
      case CALL ->
          CelExpr.ofCall(
              id,
              node.call().target().map(map),
              node.call().function(),
              mapAll(node.call().args(), map));
      case SELECT ->
          CelExpr.ofSelect(
              id,
              map.apply(node.select().operand()),
              node.select().field(),
              node.select().testOnly());
      case LIST -> CelExpr.ofList(id, mapAll(node.list().elements(), map), ImmutableList.of());
      case MAP ->
          CelExpr.ofMap(
              id,
              mapAll(
                  node.map().entries(),
                  entry ->
                      CelExpr.ofMapEntry(
                          entry.id(), map.apply(entry.key()), map.apply(entry.value()), false)));
      case COMPREHENSION -> {
        var loop = node.comprehension();
        yield CelExpr.ofComprehension(
            id,
            loop.iterVar(),
            map.apply(loop.iterRange()),
            loop.accuVar(),
            map.apply(loop.accuInit()),
            map.apply(loop.loopCondition()),
            map.apply(loop.loopStep()),
            map.apply(loop.result()));
      }
      default -> node;
    };
  }

  private static <T> ImmutableList<T> mapAll(List<T> items, UnaryOperator<T> map) {
    return items.stream().map(map).collect(ImmutableList.toImmutableList());
  }
}
