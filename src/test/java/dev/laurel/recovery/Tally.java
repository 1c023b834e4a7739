package dev.laurel.recovery;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Match;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.measure.Moment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The custom measure of the {@link OldGame}: a count. While that game is made, the property {@code
 * tally.signal} names a file. An event with a {@code pause} then creates it and takes so many
 * milliseconds, which lets the maker stop in the middle of a backfill.
 */
public final class Tally implements CustomMeasure {
  @Override
  public String name() {
    return "tally";
  }

  @Override
  public Measure create(Arguments arguments) {
    return new Count(arguments.number("pause"));
  }

  private record Count(Expression pause) implements Measure {
    @Override
    public Object term(Frame frame) {
      return pause.evaluate(frame);
    }

    @Override
    public Object add(Object state, Match match, Moment moment) {
      String signal = System.getProperty("tally.signal");
      long millis = ((Number) match.term()).longValue();
      if (signal != null && millis > 0) {
        try {
          Files.writeString(Path.of(signal), "");
          Thread.sleep(millis);
        } catch (IOException | InterruptedException failure) {
          throw new IllegalStateException(failure);
        }
      }
      return value(state, moment) + 1;
    }

    @Override
    public Long value(Object state, Moment moment) {
      return state == null ? 0 : (Long) state;
    }

    @Override
    public boolean fractional() {
      return false;
    }
  }
}
