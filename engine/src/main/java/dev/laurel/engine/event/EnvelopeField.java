package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The id, player, type or time of the row that an {@link EventDraft} is reading. */
final class EnvelopeField {
  final String name;
  final String mapping;
  private final List<String> choices;

  @Nullable Object value;

  /** The attribute that {@link #search} took it from. */
  @Nullable String takenFrom;

  private boolean inAnyRow;

  EnvelopeField(String name, String mapping) {
    this.name = name;
    this.mapping = mapping;
    choices = Layout.choices(mapping);
    inAnyRow = name.equals(mapping) || Layout.constant(mapping) != null;
  }

  void clear() {
    value = null;
    takenFrom = null;
  }

  /** Takes the value if the key is its own. Returns whether it is then no attribute as well. */
  boolean offer(String key, Object given) {
    if (!key.equals(mapping)) {
      return false;
    }
    value = given;
    return key.equals(name);
  }

  /** Without a value under its own key, takes that of the first choice that has one. */
  void search(DraftAttributes attributes, Layout.@Nullable InFile file) {
    boolean constant = false;
    for (int i = 0; value == null && i < choices.size(); i++) {
      value = Layout.constant(choices.get(i));
      constant = value != null;
      if (!constant) {
        take(choices.get(i), attributes, file);
      }
    }
    inAnyRow |= value != null && !constant;
  }

  private void take(String choice, DraftAttributes attributes, Layout.@Nullable InFile file) {
    boolean unmapped = choice.equals(name);
    for (int i = 0; i < attributes.size() && !choice.equals(takenFrom); i++) {
      String key = attributes.name(i);
      boolean matches =
          key.equals(choice)
              || (file != null
                  && value == null
                  && Layout.areAlike(key, choice)
                  && !(unmapped && file.declared().has(key)));
      // Under `attributes`, `id` is just an attribute. An empty text lets the next choice speak.
      if (matches && !(unmapped && attributes.isNested(i)) && !"".equals(attributes.value(i))) {
        value = attributes.value(i);
        takenFrom = key;
      }
    }
  }

  /** Whether it is mapped, and no row so far had any of its columns. */
  boolean isUnfound() {
    return !inAnyRow;
  }

  boolean hasChoices() {
    return choices.size() > 1;
  }

  Object required(DraftAttributes attributes, boolean lenient) {
    if (value == null) {
      String missing =
          mapping.equals(name)
              ? "It has no `" + name + "`."
              : "It has no " + name + " in " + quote(mapping) + ".";
      throw new BadEventException(Reason.BROKEN_ENVELOPE, missing + hint(attributes, lenient));
    }
    return value;
  }

  String text(DraftAttributes attributes, boolean lenient) {
    if (value instanceof String text) {
      return text;
    }
    Object given = required(attributes, lenient);
    if (given instanceof Boolean
        || given instanceof List<?>
        || (given instanceof Double real && !Double.isFinite(real))) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE, quote(mapping) + " is " + quote(given) + ", but must be text.");
    }
    return AttributeType.text(given);
  }

  private String hint(DraftAttributes attributes, boolean lenient) {
    for (int i = 0; i < attributes.size(); i++) {
      String key = attributes.name(i);
      if (key.equalsIgnoreCase(mapping) || key.startsWith(mapping + ".")) {
        return lenient
            ? " If " + quote(key) + " is meant, add --map " + name + "=" + key + "."
            : " It must be at the top level and in lower case, unlike " + quote(key) + ".";
      }
      if (attributes.value(i) instanceof List<?> list
          && !list.isEmpty()
          && list.get(0).toString().startsWith("{")) {
        return " If " + quote(key) + " is a list of events, take them out of the object around it.";
      }
    }
    return "";
  }
}
