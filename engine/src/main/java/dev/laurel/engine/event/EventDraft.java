package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds an event from the fields of a JSON object or a row. It is reused, by one thread. */
public final class EventDraft {
  /** The id of a file's row that gave none, until one is derived. */
  public static final String NO_ID = "\0";

  private final Layout layout;
  private final boolean hasNulls;
  private String[] names = new String[16];
  private Object[] values = new Object[16];
  private int size;
  private @Nullable Object id;
  private @Nullable Object player;
  private @Nullable Object type;
  private @Nullable Object time;

  public EventDraft(Layout layout) {
    this.layout = layout;
    this.hasNulls = !layout.nulls().isEmpty();
  }

  /** Begins the next event. */
  public void clear() {
    size = 0;
    id = player = type = time = null;
  }

  /**
   * Takes a field of the envelope or an attribute, as its name says. A column that was mapped to
   * the envelope stays an attribute too, because a catalog may declare it.
   */
  public void field(String name, Object value) {
    if (isNull(value)) {
      return;
    }
    boolean envelopeOnly = false;
    if (name.equals(layout.id())) {
      id = value;
      envelopeOnly = name.equals("id");
    }
    if (name.equals(layout.player())) {
      player = value;
      envelopeOnly |= name.equals("player");
    }
    if (name.equals(layout.time())) {
      time = value;
      envelopeOnly |= name.equals("time");
    }
    if (name.equals(layout.type()) && layout.everyType() == null) {
      type = value;
      envelopeOnly |= name.equals("type");
    }
    if (!envelopeOnly) {
      add(name, value);
    }
  }

  /** Takes a field found under {@code attributes}, where {@code id} is just an attribute. */
  public void attribute(String name, Object value) {
    switch (name) {
      case "id", "player", "type", "time" -> {
        if (!isNull(value)) {
          add(name, value);
        }
      }
      default -> field(name, value);
    }
  }

  private boolean isNull(Object value) {
    return hasNulls && value instanceof String text && layout.nulls().contains(text);
  }

  private void add(String name, Object value) {
    for (int i = 0; i < size; i++) {
      if (names[i].equals(name)) {
        values[i] = value;
        return;
      }
    }
    EventLimits.checkCount(size + 1);
    if (size == names.length) {
      names = Arrays.copyOf(names, size * 2);
      values = Arrays.copyOf(values, size * 2);
    }
    names[size] = name;
    values[size++] = value;
  }

  /**
   * The event. In a file its id may be {@link #NO_ID}.
   *
   * @throws BadEventException if its envelope is broken or it is past a limit
   */
  public Event finish() {
    String everyType = layout.everyType();
    return EventLimits.check(
        new Event(
            id == null && layout.isFile() ? NO_ID : text("id", layout.id(), id),
            text("player", layout.player(), player),
            everyType == null ? text("type", layout.type(), type) : everyType,
            layout.times().read(present("time", layout.time(), time)),
            size == 0
                ? Attributes.NONE
                : new Attributes(Arrays.copyOf(names, size), Arrays.copyOf(values, size), size)));
  }

  private String text(String field, String key, @Nullable Object given) {
    if (given instanceof String text) {
      return text;
    }
    Object value = present(field, key, given);
    if (value instanceof Boolean
        || value instanceof List<?>
        || (value instanceof Double real && !Double.isFinite(real))) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE, quote(key) + " is " + quote(value) + ", but must be text.");
    }
    return AttributeType.text(value);
  }

  private Object present(String field, String key, @Nullable Object value) {
    if (value == null) {
      String missing =
          key.equals(field)
              ? "It has no `" + field + "`."
              : "It has no " + field + " in " + quote(key) + ".";
      throw new BadEventException(Reason.BROKEN_ENVELOPE, missing + hint(field, key));
    }
    return value;
  }

  private String hint(String field, String key) {
    for (int i = 0; i < size; i++) {
      if (names[i].equalsIgnoreCase(key) || names[i].startsWith(key + ".")) {
        return layout.isFile()
            ? " If " + quote(names[i]) + " is meant, add --map " + field + "=" + names[i] + "."
            : " It must be at the top level and in lower case, unlike " + quote(names[i]) + ".";
      }
      if (values[i] instanceof List<?> list
          && !list.isEmpty()
          && list.get(0).toString().startsWith("{")) {
        return " If "
            + quote(names[i])
            + " is a list of events, take them out of the object around it.";
      }
    }
    return "";
  }
}
