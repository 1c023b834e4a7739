package dev.laurel.engine.admission;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.grammar.EventTypes;
import dev.laurel.engine.index.Listeners;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The part of admission that needs no state, so that a sender can run it too. For one thread. */
public final class EventValidator {
  public static final long FURTHEST_AHEAD = 3_600_000;

  private static final long UNREPORTED_AHEAD = 60_000;

  private final Catalog catalog;
  private final Frame frame;

  public EventValidator(Catalog catalog) {
    this.catalog = catalog;
    frame = new Frame(catalog.slots());
  }

  /** Reports what admission will find wrong with the event, short of a resend or a reused id. */
  public void check(Event event, long receipt, Consumer<Problem> problems) {
    Problem rejection = rejection(event, receipt);
    Listeners listeners = catalog.listeners(event.type());
    if (rejection != null) {
      problems.accept(rejection);
      return;
    }
    if (isAhead(event, receipt)) {
      problems.accept(ahead(event, receipt));
    }
    if (listeners != null) {
      bind(event, listeners, frame, (same, problem) -> problems.accept(problem));
    }
  }

  public static @Nullable Problem rejection(Event event, long receipt) {
    if (EventTypes.isReserved(event.type())) {
      return new Problem(
          Reason.RESERVED_TYPE,
          "The type %s is Laurel's own. Send it under another."
              .formatted(BadEventException.quote(event.type())));
    }
    if (event.time() - FURTHEST_AHEAD > receipt) {
      return new Problem(
          Reason.FUTURE_TIME,
          "Its time, %s, is over an hour after it was received. Check the sender's clock, zone and time unit."
              .formatted(Instant.ofEpochMilli(event.time())));
    }
    return null;
  }

  public static boolean isAhead(Event event, long receipt) {
    return event.time() - UNREPORTED_AHEAD > receipt;
  }

  public static Problem ahead(Event event, long receipt) {
    return new Problem(
        Reason.CLOCK_AHEAD,
        "Its time, %s, is %d s after it was received. The event counts; check the sender's clock."
            .formatted(Instant.ofEpochMilli(event.time()), (event.time() - receipt) / 1000));
  }

  /** Points the frame at the event, with each declared attribute converted to its type. */
  public static void bind(
      Event event, Listeners listeners, Frame frame, BiConsumer<Event, Problem> problems) {
    int[] slots = listeners.slots();
    List<Declaration> declared = listeners.attributes();
    frame.begin(event, slots);
    for (int i = 0; i < slots.length; i++) {
      Declaration declaration = declared.get(i);
      Object sent = event.attributes().get(declaration.from(), i);
      Object value = sent == null ? null : declaration.type().convert(sent);
      if (sent == null && !isObject(event.attributes(), declaration.from())) {
        value = declaration.fallback();
      } else if (value == null) {
        problems.accept(
            event,
            new Problem(
                Reason.BAD_ATTRIBUTE,
                "`%s` is %s, which is not of its declared type, %s. The event counts, with no value for it."
                    .formatted(
                        declaration.from(),
                        sent == null ? "an object" : BadEventException.quote(sent),
                        declaration.type())));
      }
      frame.set(slots[i], value);
    }
  }

  // A nested object arrives as attributes with dotted names.
  private static boolean isObject(Attributes attributes, String name) {
    for (int i = 0; i < attributes.size(); i++) {
      String other = attributes.name(i);
      if (other.length() > name.length()
          && other.charAt(name.length()) == '.'
          && other.startsWith(name)) {
        return true;
      }
    }
    return false;
  }
}
