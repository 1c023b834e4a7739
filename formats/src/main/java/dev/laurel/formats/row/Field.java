package dev.laurel.formats.row;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of an export.
 *
 * @param group a struct in Parquet and Avro; in JSON Lines and CSV, what comes before a dot
 * @param required whether every row has a value
 */
public record Field(
    @Nullable String group, String name, CellType kind, boolean list, boolean required) {
  /** What a cell, or each element of its list, holds. */
  public enum CellType {
    TEXT,
    WHOLE,
    /** A Long or a Double. */
    NUMBER,
    TRUTH,
    /** An Instant. */
    TIME,
    /** A map from names to values of any kind but time, or lists of those. */
    VALUES
  }

  public static Field of(String name, CellType kind) {
    return new Field(null, name, kind, false, false);
  }

  public Field many() {
    return new Field(group, name, kind, true, required);
  }

  public Field always() {
    return new Field(group, name, kind, list, true);
  }

  public Field in(String struct) {
    return new Field(struct, name, kind, list, required);
  }

  /** A schema's top-level members: one for each field outside a group, and one for each group. */
  public static <M> List<M> nest(
      List<Field> fields, Function<Field, M> member, BiFunction<String, List<M>, M> struct) {
    var members = new ArrayList<M>();
    var seen = new HashSet<String>();
    for (Field field : fields) {
      String group = field.group();
      if (group == null) {
        members.add(member.apply(field));
      } else if (seen.add(group)) {
        List<M> inside =
            fields.stream().filter(any -> group.equals(any.group())).map(member).toList();
        members.add(struct.apply(group, inside));
      }
    }
    return members;
  }

  public String path() {
    return group == null ? name : group + "." + name;
  }
}
