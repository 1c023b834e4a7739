package dev.laurel.engine.expression;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.runtime.CelEvaluationListener;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts the {@link Budget} steps of one evaluation as CEL tells of each node's value, which is
 * before the function that takes the value runs.
 */
final class Meter implements CelEvaluationListener {
  /** CEL makes an exception for each node that has no value. */
  static final int FAILURE = 200;

  private static final int NODE = 2;
  private static final Pattern REPEAT = Pattern.compile("(\\))?\\{(?:\\d*,)?(\\d{1,4}),?}");

  /**
   * Ends an evaluation. It is an Error because CEL's {@code ||} and loops go on past an exception.
   */
  static final class Stop extends Error {
    private Stop() {
      super(null, null, false, false);
    }
  }

  /**
   * What a node's value is for.
   *
   * @param last whether the call is made next
   */
  record Operand(long call, String function, boolean last) {}

  private final Map<Long, Operand> operands;
  private final Map<Long, Integer> searched = new HashMap<>();
  private final Budget budget;
  private @Nullable Operand calling;
  private long steps;

  Meter(Map<Long, Operand> operands, Budget budget) {
    this.operands = operands;
    this.budget = budget;
  }

  /** The operands of all a tree's calls, by their ids. */
  static Map<Long, Operand> operands(CelExpr tree) {
    var all = new HashMap<Long, Operand>();
    var open = new ArrayList<>(List.of(tree));
    while (!open.isEmpty()) {
      CelExpr node = open.remove(open.size() - 1);
      List<CelExpr> children = Trees.children(node);
      for (int i = 0; node.getKind() == Kind.CALL && i < children.size(); i++) {
        all.put(
            children.get(i).id(),
            new Operand(node.id(), node.call().function(), i == children.size() - 1));
      }
      open.addAll(children);
    }
    return all;
  }

  long steps() {
    return steps;
  }

  void add(long more) {
    steps += more;
    if (steps > budget.available()) {
      throw new Stop();
    }
  }

  @Override
  public void callback(CelExpr node, Object value) {
    boolean callFailed = calling != null && calling.call() != node.id();
    Operand operand = operands.get(node.id());
    calling = operand != null && operand.last() ? operand : null;
    add(NODE + (callFailed ? FAILURE : 0));
    if (value instanceof String text) {
      add(text.length() / 8 + (operand == null ? 0 : search(operand, text)));
    } else if (!isAccumulator(node)) {
      addElements(value);
    }
  }

  /** CEL goes through a list or map each time that it is named. */
  void addElements(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      add(2L * map.size());
      addElements(map.values());
    } else if (value instanceof Collection<?> elements) {
      add(elements.size() / 2);
      for (Object element : elements) {
        if (!(element instanceof String || element instanceof Number)) {
          addElements(element);
        }
      }
    }
  }

  /** The list that {@code map} and {@code filter} add to is not copied. */
  private static boolean isAccumulator(CelExpr node) {
    return node.getKind() == Kind.CALL
        ? node.call().args().stream().anyMatch(Meter::isAccumulatorName)
        : isAccumulatorName(node);
  }

  private static boolean isAccumulatorName(CelExpr node) {
    return node.getKind() == Kind.IDENT && node.ident().name().startsWith("@");
  }

  /** At worst, a search takes the text's length times that of what it looks for. */
  private long search(Operand operand, String text) {
    boolean matches = operand.function().equals("matches");
    if (!matches && !operand.function().equals("contains")) {
      return 0;
    }
    if (!operand.last()) {
      searched.put(operand.call(), text.length());
      return 0;
    }
    long length = searched.getOrDefault(operand.call(), 0);
    if (!matches) {
      return length * text.length() / 64;
    }
    // The pattern is compiled for each call.
    long size = instructions(text);
    return size * (16 + size / 32 + length / 2);
  }

  /** About the most that RE2 makes of a pattern, which may come from the event. */
  private static long instructions(String pattern) {
    long size = pattern.length();
    long ofGroups = 1;
    for (Matcher repeat = REPEAT.matcher(pattern); repeat.find(); ) {
      int times = Math.max(1, Integer.parseInt(repeat.group(2)));
      size += repeat.group(1) == null ? times : 0;
      ofGroups = Math.min(Budget.STEPS, ofGroups * (repeat.group(1) == null ? 1 : times));
    }
    return Math.min(Budget.STEPS, size * ofGroups);
  }
}
