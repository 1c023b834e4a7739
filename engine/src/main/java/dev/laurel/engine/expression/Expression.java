package dev.laurel.engine.expression;

import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelVariableResolver;
import dev.cel.runtime.Program;
import dev.laurel.engine.state.StateException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A checked expression. Equal expressions of one catalog are one object, safe for any thread. */
public final class Expression {
  private final String text;
  private final ValueType type;
  private final Map<String, Variable> variables;
  private final Variable[] inputs;
  private final @Nullable Variable bare;
  private final @Nullable Supplier<Program> program;
  private final @Nullable Results results;
  private final int seed;

  /** Without a program, the expression is the one name in {@code variables}. */
  Expression(
      String text,
      ValueType type,
      Map<String, Variable> variables,
      @Nullable Supplier<Program> program,
      Results results) {
    this.text = text;
    this.type = type;
    this.variables = variables;
    this.program = program;
    bare = program == null ? variables.values().iterator().next() : null;
    inputs =
        variables.values().stream()
            .filter(variable -> !(variable instanceof Variable.Constant))
            .toArray(Variable[]::new);
    this.results = Arrays.stream(inputs).allMatch(Variable::recurs) ? results : null;
    seed = text.hashCode() * 0x9E3779B9;
  }

  public ValueType type() {
    return type;
  }

  public boolean reads(Predicate<Variable> kind) {
    return variables.values().stream().anyMatch(kind);
  }

  public boolean readsStats() {
    return reads(Variable.Stat.class::isInstance);
  }

  /** Whether it reads the holder's name or stats. */
  public boolean readsHolder() {
    return readsStats() || variables.containsValue(Variable.Subject.HOLDER);
  }

  public Map<String, Variable> variables() {
    return variables;
  }

  /** The names that it reads, constants apart, with their values now; null is no value. */
  public Map<String, @Nullable Object> inputs(Frame frame) {
    var values = new LinkedHashMap<String, @Nullable Object>();
    variables.forEach(
        (name, variable) -> {
          if (!(variable instanceof Variable.Constant) && !name.endsWith(Names.BY_KEY)) {
            values.put(name, variable.read(frame));
          }
        });
    return values;
  }

  /** Its value, or null if it has none, which the frame counts. */
  public @Nullable Object evaluate(Frame frame) {
    Object value = peek(frame);
    if (value == null) {
      frame.countWithoutValue();
    }
    return value;
  }

  /** Its value, or null, uncounted. */
  public @Nullable Object peek(Frame frame) {
    if (bare != null) {
      return bare.read(frame);
    }
    return results == null ? run(frame) : results.of(this, seed, inputs, frame);
  }

  @Nullable Object run(Frame frame) {
    CelVariableResolver resolver =
        name -> {
          Variable variable = variables.get(name);
          return Optional.ofNullable(variable == null ? null : variable.read(frame));
        };
    try {
      Object value = program == null ? null : program.get().eval(resolver);
      return isValue(value) ? value : null;
    } catch (CelEvaluationException failed) {
      // Reading a stat may reach the store, whose failure is not the expression's.
      for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
        if (cause instanceof StateException broken) {
          throw broken;
        }
      }
      return null;
    }
  }

  // Mixed lists and maps let CEL give what no type check saw, and what no unlock could carry.
  private static boolean isValue(@Nullable Object value) {
    return isScalar(value)
        || value instanceof Instant
        || (value instanceof List<?> elements && elements.stream().allMatch(Expression::isScalar));
  }

  private static boolean isScalar(@Nullable Object value) {
    return value instanceof Double real
        ? Double.isFinite(real)
        : value instanceof Boolean || value instanceof Long || value instanceof String;
  }

  /** The expression in a standard spelling. */
  @Override
  public String toString() {
    return text;
  }
}
