package dev.laurel.engine.event;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a source keeps the envelope, and how it spells times and missing values.
 *
 * @param id the key, column or dotted path of the id, or its {@link #choices}; likewise the next
 *     three
 * @param everyType the type of every event, which makes {@code type} an ordinary attribute
 * @param nulls texts that stand for no value
 * @param file null unless the rows are a file's, which are read as data tools write them
 */
public record Layout(
    String id,
    String player,
    String type,
    String time,
    @Nullable String everyType,
    Set<String> nulls,
    Times times,
    @Nullable InFile file) {
  /**
   * What is known of one file.
   *
   * @param folderColumns the values that its folders' names give to every row
   */
  public record InFile(DeclaredNames declared, Map<String, String> folderColumns) {}

  /** The rules of the events topic. */
  public static final Layout TOPIC =
      new Layout("id", "player", "type", "time", null, Set.of(), Times.STRICT);

  private static final String CONSTANT = "const:";

  public Layout(
      String id,
      String player,
      String type,
      String time,
      @Nullable String everyType,
      Set<String> nulls,
      Times times) {
    this(id, player, type, time, everyType, nulls, times, null);
  }

  /** Whether rows need no id and times no offset, as in a file or a game's own topic. */
  boolean isLenient() {
    return times.clock() != null;
  }

  /** Whether this is exactly the key or column of a part of the envelope. */
  public boolean isEnvelope(String name) {
    return name.equals(id)
        || name.equals(player)
        || name.equals(time)
        || (everyType == null && name.equals(type));
  }

  /** Whether a part of the envelope may have come from this key or column, in any spelling. */
  public boolean mayHoldEnvelope(String name) {
    return columns().stream().anyMatch(column -> areAlike(column, name));
  }

  /** Every choice of every part of the envelope. */
  public List<String> columns() {
    return (everyType == null ? Stream.of(id, player, time, type) : Stream.of(id, player, time))
        .flatMap(mapping -> choices(mapping).stream())
        .toList();
  }

  /**
   * Where a mapping such as {@code user_id,device_id,const:server} looks, in turn. The whole of it
   * comes first, since a heading may have a comma.
   */
  public static List<String> choices(String mapping) {
    var choices = new ArrayList<String>();
    if (mapping.contains(",") && constant(mapping) == null) {
      choices.add(mapping);
    }
    String rest = mapping;
    for (int comma; constant(rest) == null && (comma = rest.indexOf(',')) >= 0; ) {
      choices.add(rest.substring(0, comma).strip());
      rest = rest.substring(comma + 1).strip();
    }
    choices.add(rest);
    return choices;
  }

  /** The text of a choice that is a constant, or null. */
  public static @Nullable String constant(String choice) {
    return choice.startsWith(CONSTANT) ? choice.substring(CONSTANT.length()) : null;
  }

  /** The same, with times read another way. */
  public Layout with(Times other) {
    return new Layout(id, player, type, time, everyType, nulls, other, file);
  }

  public Layout in(InFile other) {
    return new Layout(id, player, type, time, everyType, nulls, times, other);
  }

  /** The same, with each mapping as {@code change} returns it. */
  public Layout remapped(UnaryOperator<String> change) {
    return new Layout(
        change.apply(id),
        change.apply(player),
        change.apply(type),
        change.apply(time),
        everyType,
        nulls,
        times,
        file);
  }

  /** A name without its case and word breaks, so that Home Team and home_team are equal. */
  public static String loosely(String name) {
    var bare = new StringBuilder(name.length());
    for (int at = letterFrom(name, 0); at < name.length(); at = letterFrom(name, at + 1)) {
      bare.append(Character.toLowerCase(name.charAt(at)));
    }
    return bare.toString();
  }

  /** Whether they are equal {@link #loosely}. It allocates nothing, as rows without ids all ask. */
  public static boolean areAlike(String one, String other) {
    int i = letterFrom(one, 0);
    int j = letterFrom(other, 0);
    while (i < one.length()
        && j < other.length()
        && Character.toLowerCase(one.charAt(i)) == Character.toLowerCase(other.charAt(j))) {
      i = letterFrom(one, i + 1);
      j = letterFrom(other, j + 1);
    }
    return i == one.length() && j == other.length();
  }

  private static int letterFrom(String name, int from) {
    int at = from;
    while (at < name.length() && isBreak(name.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isBreak(char c) {
    return c == '_' || c == '-' || Character.isSpaceChar(c) || Character.isWhitespace(c);
  }
}
