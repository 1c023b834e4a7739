package dev.laurel.engine.measure;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.expression.ValueType;
import org.jspecify.annotations.Nullable;

/** A measure whose term is a number, and whose value is of the same type. */
abstract class OfNumbers implements Measure {
  final Expression expression;
  private final boolean fractional;

  OfNumbers(Expression expression) {
    this.expression = expression;
    fractional = !expression.type().equals(ValueType.INT);
  }

  @Override
  public final @Nullable Object term(Frame frame) {
    return expression.evaluate(frame) instanceof Number number ? typed(number) : null;
  }

  @Override
  public final boolean fractional() {
    return fractional;
  }

  final Number typed(Number number) {
    return fractional && number instanceof Long ? Double.valueOf(number.doubleValue()) : number;
  }
}
