package dev.laurel.engine.expression;

import com.google.common.collect.ImmutableList;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.SimpleType;
import dev.cel.parser.CelUnparserFactory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where an expression divides whole numbers, which drops the fraction. */
public final class Divisions {
  static final Divisions NONE = new Divisions();

  private static final Set<String> COMPARISONS =
      Set.of("_<_", "_<=_", "_>_", "_>=_", "_==_", "_!=_");
  private static final Set<String> ARITHMETIC = Set.of("_+_", "_-_", "_*_", "-_", "_?_:_");

  private record Division(String whole, String mended) {
    String against(Object fraction) {
      return "`%s` divides whole numbers, which drops the fraction, but is set against %s. Write `%s`."
          .formatted(whole, fraction, mended);
    }
  }

  private @Nullable Division result;
  private @Nullable String compared;

  private Divisions() {}

  /** For the tree as it was written, whose nodes have the same ids as the checked one's. */
  static Divisions in(
      CelExpr written, CelAbstractSyntaxTree checked, Map<String, Variable> variables) {
    var found = new Divisions();
    found.result = behind(written, checked);
    found.compared = compared(written, checked, variables);
    return found;
  }

  /** What is wrong if the expression itself compares such a division with a fraction. */
  public @Nullable String mistake() {
    return compared;
  }

  /** What is wrong if the expression's value is set against this target. */
  public @Nullable String mistakeAgainst(Number target) {
    return result != null && isFraction(target) ? result.against(target) : null;
  }

  private static @Nullable String compared(
      CelExpr node, CelAbstractSyntaxTree checked, Map<String, Variable> variables) {
    for (int side = 0; side < 2 && COMPARISONS.contains(node.callOrDefault().function()); side++) {
      Division division = behind(node.call().args().get(side), checked);
      CelExpr other = node.call().args().get(1 - side);
      Object value =
          variables.get(other.identOrDefault().name()) instanceof Variable.Constant constant
              ? constant.value()
              : Trees.literal(other);
      if (division != null && value != null && isFraction(value)) {
        return division.against(value);
      }
    }
    return Trees.children(node).stream()
        .map(child -> compared(child, checked, variables))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The division that makes a node's value a whole number. */
  private static @Nullable Division behind(CelExpr node, CelAbstractSyntaxTree checked) {
    String function = node.callOrDefault().function();
    List<CelExpr> arguments = node.callOrDefault().args();
    boolean whole = checked.getType(node.id()).filter(SimpleType.INT::equals).isPresent();
    if (whole && function.equals("_/_")) {
      CelExpr widened = CelExpr.ofCall(0, "double", ImmutableList.of(arguments.get(0)));
      return new Division(
          text(node, checked),
          text(CelExpr.ofCall(0, function, ImmutableList.of(widened, arguments.get(1))), checked));
    }
    return function.equals("double") || (whole && ARITHMETIC.contains(function))
        ? arguments.stream()
            .map(argument -> behind(argument, checked))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null)
        : null;
  }

  private static String text(CelExpr node, CelAbstractSyntaxTree checked) {
    return CelUnparserFactory.newUnparser()
        .unparse(CelAbstractSyntaxTree.newParsedAst(node, checked.getSource()));
  }

  private static boolean isFraction(Object value) {
    return value instanceof Double real && real != Math.rint(real);
  }
}
