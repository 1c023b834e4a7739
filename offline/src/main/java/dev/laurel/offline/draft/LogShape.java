package dev.laurel.offline.draft;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.AttributeType.Scalar;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.PackedValues;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.grammar.EventTypes;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Infers the event types of a log and the types of their attributes. CSV cells are text until they
 * are declared, so each type is tried by declaring it and reading the log again. A draft thus
 * accepts exactly the spellings that the readers do.
 */
public final class LogShape {
  // More than any game has: the column of types must hold something else.
  private static final int MOST_TYPES = 2_000;
  private static final int MOST_ATTRIBUTES = 50_000;
  private static final Pattern CODE = Pattern.compile("0\\d+");
  private static final Pattern FRACTION = Pattern.compile(".*\\d[.,]\\d\\d?");

  private static final Pattern LONG_ID = Pattern.compile("-?\\d{16,}");

  private static final class SeenAttribute {
    final Set<Scalar> possible = EnumSet.allOf(Scalar.class);
    boolean list;
    boolean filled;
    Scalar chosen = Scalar.STRING;

    void see(Object value) {
      if (value instanceof List<?> elements) {
        list = true;
        elements.forEach(this::see);
        return;
      }
      filled = true;
      String text = value instanceof String cell ? cell : "";
      list |= text.startsWith("[") && text.endsWith("]");
      if (CODE.matcher(text).matches()) {
        possible.clear();
      } else if (value instanceof Double || FRACTION.matcher(text).matches()) {
        possible.remove(Scalar.INT);
      } else if (LONG_ID.matcher(text).matches()) {
        possible.remove(Scalar.DOUBLE);
      }
    }

    boolean mayBe(Scalar scalar) {
      return filled && chosen == Scalar.STRING && possible.contains(scalar);
    }
  }

  /** Counts the values of an attribute that convert to a type, and those that do not. */
  private static final class Trial {
    final Declaration tried;
    long fits;
    long misfits;
    String firstMisfit = "";
    boolean quotedCode;

    Trial(Declaration tried) {
      this.tried = tried;
    }

    /** A bare 1.10 has become a number by now. One that is still text was in quotes. */
    private static boolean isQuotedCode(Object value) {
      return value instanceof List<?> elements
          ? elements.stream().anyMatch(Trial::isQuotedCode)
          : value instanceof String text && AttributeType.isPadded(text);
    }

    void take(Row.Good row, Object value) {
      if (value instanceof List<?> elements && elements.isEmpty()) {
        return;
      }
      if (tried.type().scalar() != Scalar.BOOL && isQuotedCode(value)) {
        quotedCode = true;
      } else if (tried.type().convert(value) != null) {
        fits++;
      } else if (misfits++ == 0) {
        firstMisfit =
            "%s: %s is mostly numbers, but is drafted as a string because of %s. If that means no value, change the type or draft again with --null."
                .formatted(
                    row.where(),
                    BadEventException.quote(tried.from()),
                    BadEventException.quote(value));
      }
    }
  }

  private final List<String> doubts = new ArrayList<>();
  private final Map<String, Map<String, SeenAttribute>> columns = new LinkedHashMap<>();
  private final Map<String, Long> counts = new LinkedHashMap<>();
  private int attributes;

  /**
   * @param log reads the log anew, under these declarations
   * @param envelope whether a column holds the id, player, type or time
   * @throws LaurelException if there are too many types or attributes
   */
  public LogShape(
      Function<Map<String, List<Declaration>>, Rows> log,
      Predicate<String> envelope,
      Consumer<Row.Bad> bad) {
    read(
        log.apply(Map.of()),
        row -> {
          if (row instanceof Row.Bad unread) {
            bad.accept(unread);
          } else if (row instanceof Row.Good good) {
            see(good, envelope, bad);
          }
        });
    for (Scalar scalar : List.of(Scalar.INT, Scalar.DOUBLE, Scalar.BOOL)) {
      attempt(scalar, log);
    }
  }

  /** How many events each type has, in order of appearance. */
  public Map<String, Long> counts() {
    return Collections.unmodifiableMap(counts);
  }

  /** A line for each attribute that a few values, such as n/a, kept from being a number. */
  public List<String> doubts() {
    return List.copyOf(doubts);
  }

  /** The attributes of this event type, by their key or column. */
  Map<String, AttributeType> attributes(String type) {
    var types = new LinkedHashMap<String, AttributeType>();
    columns
        .getOrDefault(type, Map.of())
        .forEach((key, column) -> types.put(key, new AttributeType(column.chosen, column.list)));
    return types;
  }

  private void see(Row.Good row, Predicate<String> envelope, Consumer<Row.Bad> bad) {
    Event event = row.event();
    if (EventTypes.isReserved(event.type())) {
      String detail = "The type " + BadEventException.quote(event.type()) + " is Laurel's own.";
      bad.accept(new Row.Bad(row.file(), row.line(), new Problem(Reason.RESERVED_TYPE, detail)));
      return;
    }
    counts.merge(event.type(), 1L, Long::sum);
    Map<String, SeenAttribute> ofType =
        columns.computeIfAbsent(event.type(), t -> new LinkedHashMap<>());
    attributes -= ofType.size();
    for (int i = 0; i < event.attributes().size(); i++) {
      String key = event.attributes().name(i);
      if (!key.isEmpty()
          && !PackedValues.wasUnpacked(event.attributes(), i)
          && (ofType.containsKey(key) || !envelope.test(key))) {
        ofType.computeIfAbsent(key, k -> new SeenAttribute()).see(event.attributes().value(i));
      }
    }
    attributes += ofType.size();
    if (counts.size() > MOST_TYPES || attributes > MOST_ATTRIBUTES) {
      throw LaurelException.invalid(
          row.where()
              + ": The log has over 2,000 event types or 50,000 attributes. Check which column holds the type (--map type=COLUMN), or draft from a part of the log.");
    }
  }

  /** Gives this type to each undecided column all of whose values convert to it. */
  private void attempt(Scalar scalar, Function<Map<String, List<Declaration>>, Rows> log) {
    var declared = new HashMap<String, List<Declaration>>();
    var trials = new LinkedHashMap<SeenAttribute, Trial>();
    columns.forEach(
        (type, ofType) ->
            ofType.forEach(
                (key, column) -> {
                  if (column.mayBe(scalar)) {
                    var tried =
                        new Declaration(key, new AttributeType(scalar, column.list), key, null);
                    trials.put(column, new Trial(tried));
                    declared.computeIfAbsent(type, t -> new ArrayList<>()).add(tried);
                  }
                }));
    if (trials.isEmpty()) {
      return;
    }
    read(
        log.apply(declared),
        row -> {
          if (row instanceof Row.Good good) {
            Attributes values = good.event().attributes();
            Map<String, SeenAttribute> ofType = columns.getOrDefault(good.event().type(), Map.of());
            for (int i = 0; i < values.size(); i++) {
              Trial trial = trials.get(ofType.get(values.name(i)));
              if (trial != null) {
                trial.take(good, values.value(i));
              }
            }
          }
        });
    trials.forEach(
        (column, trial) -> {
          if (trial.quotedCode || trial.fits == 0) {
            return;
          }
          if (trial.misfits == 0) {
            column.chosen = scalar;
          } else if (scalar == Scalar.DOUBLE && trial.fits >= trial.misfits) {
            doubts.add(trial.firstMisfit);
          }
        });
  }

  private static void read(Rows log, Consumer<Row> visitor) {
    try (log) {
      for (List<Row> batch = log.next(); !batch.isEmpty(); batch = log.next()) {
        batch.forEach(visitor);
      }
    }
  }
}
