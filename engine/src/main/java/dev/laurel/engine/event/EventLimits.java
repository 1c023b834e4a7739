package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;

import java.util.List;

/** What every event must meet, whichever decoder made it. */
public final class EventLimits {
  /** Characters in an id, player, type or attribute name. They become parts of stored keys. */
  public static final int LONGEST_NAME = 1024;

  /** Attributes are searched one by one. */
  public static final int MOST_ATTRIBUTES = 1000;

  /**
   * Characters in all attribute names and values, a number counting as eight. At three bytes for a
   * character, the event still fits a Kafka record.
   */
  public static final int LARGEST_ATTRIBUTES = 256 * 1024;

  /** Bytes in one JSON object or row: the most that a broker takes by default. */
  public static final int LARGEST_RECORD = 1024 * 1024;

  /** Levels of objects and lists, which are flattened by recursion. */
  public static final int DEEPEST = 32;

  private EventLimits() {}

  /**
   * Returns the event.
   *
   * @throws BadEventException if part of its envelope is empty, or it is past a limit
   */
  public static Event check(Event event) {
    checkName("id", event.id());
    checkName("player", event.player());
    checkName("type", event.type());
    Times.checkRange(event.time());
    check(event.attributes());
    return event;
  }

  static void check(Attributes attributes) {
    checkCount(attributes.size());
    long size = 0;
    for (int i = 0; i < attributes.size(); i++) {
      size += checkAttributeName(attributes.name(i)).length() + sizeOf(attributes.value(i));
    }
    if (size > LARGEST_ATTRIBUTES) {
      throw tooLarge("The attributes hold more than 262,144 characters. Send less in one event.");
    }
  }

  /** The refusal of a record that is longer than {@link #LARGEST_RECORD}. */
  public static BadEventException recordTooLarge() {
    return tooLarge("It is larger than 1 MiB. Send less in one event.");
  }

  /** The refusal of a record that is nested deeper than {@link #DEEPEST}. */
  public static BadEventException tooDeep() {
    return tooLarge("It is nested more than " + DEEPEST + " levels deep. Flatten it.");
  }

  static void checkCount(int attributes) {
    if (attributes > MOST_ATTRIBUTES) {
      throw tooLarge("It has more than 1,000 attributes. Send fewer, or put them in a list.");
    }
  }

  /** Returns the name, unless it is too long. */
  public static String checkAttributeName(String name) {
    if (name.length() > LONGEST_NAME) {
      throw tooLarge("The attribute name " + quote(name) + " is longer than 1,024 characters.");
    }
    return name;
  }

  /** Throws a {@link BadEventException} unless the text can be an id, a player or a type. */
  public static void checkName(String field, String text) {
    if (text.isEmpty()) {
      throw new BadEventException(Reason.BROKEN_ENVELOPE, "`" + field + "` is empty.");
    }
    if (text.length() > LONGEST_NAME) {
      throw tooLarge("`" + field + "` is longer than 1,024 characters.");
    }
    for (int i = 0; i < text.length(); i++) {
      // Half of a pair has no UTF-8 form, so two such players would be stored as one.
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new BadEventException(
            Reason.BROKEN_ENVELOPE, "`" + field + "` holds half of a Unicode surrogate pair.");
      }
    }
  }

  private static long sizeOf(Object value) {
    if (value instanceof String text) {
      return text.length() + 1L;
    }
    long size = 8;
    if (!(value instanceof Number) && value instanceof List<?> list) {
      for (Object element : list) {
        size += sizeOf(element);
      }
    }
    return size;
  }

  private static BadEventException tooLarge(String detail) {
    return new BadEventException(Reason.TOO_LARGE, detail);
  }
}
