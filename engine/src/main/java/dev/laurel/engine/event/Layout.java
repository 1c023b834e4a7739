package dev.laurel.engine.event;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a source keeps the envelope, and how it spells times and missing values.
 *
 * @param id the key, column or dotted path of the id; likewise the next three
 * @param everyType the type of every event, which makes {@code type} an ordinary attribute
 * @param nulls texts that stand for no value
 */
public record Layout(
    String id,
    String player,
    String type,
    String time,
    @Nullable String everyType,
    Set<String> nulls,
    Times times) {
  /** The rules of the events topic. */
  public static final Layout TOPIC =
      new Layout("id", "player", "type", "time", null, Set.of(), Times.STRICT);

  /** Whether this is for a file, whose rows need no id and whose times need no offset. */
  boolean isFile() {
    return times.clock() != null;
  }

  /** Whether this key or column holds a part of the envelope. */
  public boolean isEnvelope(String name) {
    return name.equals(id)
        || name.equals(player)
        || name.equals(time)
        || (everyType == null && name.equals(type));
  }

  /** The same, with times read another way. */
  public Layout with(Times other) {
    return new Layout(id, player, type, time, everyType, nulls, other);
  }

  /** A name without its case and word breaks, so that Home Team and home_team are equal. */
  public static String loosely(String name) {
    var bare = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c != '_' && c != '-' && !Character.isSpaceChar(c) && !Character.isWhitespace(c)) {
        bare.append(Character.toLowerCase(c));
      }
    }
    return bare.toString();
  }
}
