package dev.laurel.engine.expression;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.CelSource;
import dev.cel.common.ast.CelExpr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The names and functions that one expression uses. What is always too slow is refused. */
final class Uses {
  /** Each level multiplies the work by the length of a list. */
  private static final int DEEPEST_LOOPS = 2;

  /** RE2 matches in time linear in this and the text. */
  static final int LARGEST_PATTERN = 1_000;

  final Map<String, VisibleNames.Binding> names = new LinkedHashMap<>();
  final Set<String> functions = new TreeSet<>();

  boolean loops;
  private final VisibleNames known;
  private final CelSource source;
  private final List<String> loopNames = new ArrayList<>();

  Uses(CelExpr tree, CelSource source, VisibleNames known) {
    this.known = known;
    this.source = source;
    visit(tree);
  }

  private void visit(CelExpr node) {
    switch (node.getKind()) {
      case IDENT -> bind(node);
      case COMPREHENSION -> visitLoop(node);
      case STRUCT -> throw fault(node, "Rules have no message types.");
      default -> {
        if (node.getKind() == CelExpr.ExprKind.Kind.CALL) {
          functions.add(node.call().function());
        }
        if (Trees.isCall(node, "matches") && !node.call().args().isEmpty()) {
          checkPattern(node.call().args().get(node.call().args().size() - 1));
        }
        Trees.children(node).forEach(this::visit);
      }
    }
  }

  private void bind(CelExpr node) {
    String name = node.ident().name();
    if (!loopNames.contains(name) && !names.containsKey(name)) {
      try {
        names.put(name, known.find(name));
      } catch (ExpressionException unknown) {
        throw fault(node, unknown.getMessage());
      }
    }
  }

  private void visitLoop(CelExpr node) {
    var loop = node.comprehension();
    loops = true;
    visit(loop.iterRange());
    if (loopNames.size() == 2 * DEEPEST_LOOPS) {
      throw fault(
          node,
          "Loops over lists are nested more than "
              + DEEPEST_LOOPS
              + " deep, which is too slow for every event. Use `in` for the innermost, or send"
              + " the answer as an attribute.");
    }
    loopNames.add(loop.iterVar());
    loopNames.add(loop.accuVar());
    Trees.children(node).stream().skip(1).forEach(this::visit);
    loopNames.subList(loopNames.size() - 2, loopNames.size()).clear();
  }

  private void checkPattern(CelExpr argument) {
    if (!(Trees.literal(argument) instanceof String pattern)) {
      return;
    }
    try {
      if (Pattern.compile(pattern).programSize() > LARGEST_PATTERN) {
        throw fault(argument, "This pattern is too large to match for every event. Shorten it.");
      }
    } catch (PatternSyntaxException broken) {
      throw fault(argument, "This is not an RE2 pattern: " + broken.getDescription() + ".");
    }
  }

  private ExpressionException fault(CelExpr node, String message) {
    return new ExpressionException(message, source.getPositionsMap().getOrDefault(node.id(), 0));
  }
}
