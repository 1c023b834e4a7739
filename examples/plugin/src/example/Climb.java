package example;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.measure.Moment;
import java.util.List;

/** The greatest rise of a value from an earlier low: a comeback. */
public final class Climb implements CustomMeasure {
  @Override
  public String name() {
    return "climb";
  }

  @Override
  public Measure create(Arguments arguments) {
    return new Rise(arguments.number("value"));
  }

  /** Its state is a list of the lowest value so far and the greatest rise. */
  private record Rise(Expression value) implements Measure {
    @Override
    public Object term(Frame frame) {
      return value.evaluate(frame);
    }

    @Override
    public Object add(Object state, Match match, Moment moment) {
      double seen = ((Number) match.term()).doubleValue();
      double low = state == null ? seen : Math.min(seen, part(state, 0));
      return List.of(low, Math.max(seen - low, value(state, moment)));
    }

    @Override
    public Double value(Object state, Moment moment) {
      return state == null ? 0.0 : part(state, 1);
    }

    @Override
    public boolean fractional() {
      return true;
    }

    private static double part(Object state, int index) {
      return (Double) ((List<?>) state).get(index);
    }
  }
}
