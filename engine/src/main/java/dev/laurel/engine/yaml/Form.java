package dev.laurel.engine.yaml;

import dev.laurel.engine.Enums;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What may be written somewhere. {@link FormChecker} and the JSON Schema both read these. */
public sealed interface Form {
  /** A single value. */
  enum Basic implements Form {
    TEXT("a text"),
    EXPRESSION("an expression"),
    NUMBER("a number"),
    WHOLE("a whole number"),
    COUNT("a whole number from 1 to a billion"),
    BOOL("true or false"),
    DURATION("a length of time above 0 with a unit, such as 500ms, 10s, 5m, 22h or 7d"),
    VALUE("a text, number or bool"),
    ANYTHING("a value");

    final String expected;

    Basic(String expected) {
      this.expected = expected;
    }
  }

  /** One of some words, in any letter case. */
  record Choice(List<String> words) implements Form {
    public static Choice of(Enum<?>... values) {
      return new Choice(Arrays.stream(values).map(value -> Enums.key(value)).toList());
    }
  }

  /** A list; if {@code mayBeEmpty} is false, of at least one. */
  record ListOf(Form item, boolean mayBeEmpty) implements Form {
    public ListOf(Form item) {
      this(item, false);
    }
  }

  /** A map whose keys the author chooses. */
  record MapOf(Form value) implements Form {}

  /** One of several forms, which differ in being a single value, a list or a map. */
  record Either(List<Form> forms) implements Form {}

  /** A key of a {@link Section}. */
  record Keyword(String name, Form form, String meaning, boolean required) {
    public Keyword(String name, Form form, String meaning) {
      this(name, form, meaning, false);
    }
  }

  /**
   * A map with known keys.
   *
   * @param title what errors call it, with its article
   */
  record Section(String title, List<Keyword> keys) implements Form {
    public Section(String title, Keyword... keys) {
      this(title, List.of(keys));
    }

    public Section with(String newTitle, List<Keyword> more) {
      var all = new ArrayList<>(keys);
      all.addAll(more);
      return new Section(newTitle, all);
    }

    public List<String> names() {
      return keys.stream().map(Keyword::name).toList();
    }
  }

  static Form either(Form... forms) {
    return new Either(List.of(forms));
  }

  static Form oneOrMany(Form form) {
    return either(form, new ListOf(form));
  }
}
