package dev.laurel.engine.expression;

import dev.cel.common.ast.CelExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.laurel.engine.state.StateException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expression as CEL runs it, and what a run costs. */
final class Program {
  /** What a run gave, and its price in {@link Budget} steps. Null is no value. */
  record Run(@Nullable Object value, long steps) {}

  private final CelRuntime.Program planned;
  private final Map<Long, Meter.Operand> operands;
  private final boolean alwaysMetered;
  private final long usualSteps;

  Program(CelRuntime.Program planned, CelExpr tree, Uses uses) {
    this.planned = planned;
    operands = Meter.operands(tree);
    alwaysMetered = uses.loops || uses.functions.contains("matches");
    usualSteps =
        4L
            + operands.size()
            + uses.names.values().stream()
                .map(VisibleNames.Binding::variable)
                .mapToLong(Program::priceOfConstant)
                .sum();
  }

  /**
   * The price of a constant. It is low because lookups in a large table mostly repeat, and are
   * cached.
   */
  private static long priceOfConstant(Variable variable) {
    return variable instanceof Variable.Constant constant
        ? Budget.priceOf(constant.value(), Long.MAX_VALUE) / 128
        : 0;
  }

  /** Whether it is worth measuring what is done with the value. */
  static boolean isLarge(@Nullable Object value) {
    return Budget.priceOf(value, 64) > 64;
  }

  /** Stops once it has passed what the budget has left, but charges nothing itself. */
  Run run(Function<String, @Nullable Object> names, boolean largeInputs, Budget budget) {
    Meter meter = alwaysMetered || largeInputs ? new Meter(operands, budget) : null;
    CelVariableResolver resolver =
        name -> {
          Object value = names.apply(name);
          if (meter != null) {
            meter.add(value == null ? Meter.FAILURE : 0);
            meter.addElements(value);
          }
          return Optional.ofNullable(value);
        };
    Object value = null;
    try {
      value = meter == null ? planned.eval(resolver) : planned.trace(resolver, meter);
    } catch (CelEvaluationException failed) {
      // Reading a stat may reach the store, whose failure is not the expression's.
      for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
        if (cause instanceof StateException broken) {
          throw broken;
        }
      }
    } catch (Meter.Stop stopped) {
      return new Run(null, Long.MAX_VALUE);
    }
    long steps = meter == null ? usualSteps : meter.steps();
    return isValue(value) ? new Run(value, steps) : new Run(null, steps + Meter.FAILURE);
  }

  // Mixed lists and maps let CEL give what no type check saw, and what no unlock could carry.
  private static boolean isValue(@Nullable Object value) {
    return isScalar(value)
        || value instanceof Instant
        || (value instanceof List<?> elements && elements.stream().allMatch(Program::isScalar));
  }

  private static boolean isScalar(@Nullable Object value) {
    return value instanceof Double real
        ? Double.isFinite(real)
        : value instanceof Boolean || value instanceof Long || value instanceof String;
  }
}
