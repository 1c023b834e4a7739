package dev.laurel.engine.yaml;

import dev.laurel.engine.yaml.Form.Basic;
import dev.laurel.engine.yaml.Node.Entry;
import dev.laurel.engine.yaml.Node.Mapping;
import dev.laurel.engine.yaml.Node.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks nodes against their forms, so that later readers need not check types. */
public record FormChecker(Errors errors) {
  private static final int LONGEST_SHOWN = 100;

  /** The node without unknown keys, with {@link Node.Broken} in place of each wrong value. */
  public Node check(Node node, Form form, String name) {
    Node fitted = node instanceof Node.Broken ? node : fit(node, form, name);
    if (fitted != null) {
      return fitted;
    }
    boolean onlyQuoted =
        node instanceof Scalar scalar
            && scalar.quoted()
            && YamlReader.value(scalar.text()) != null
            && fit(
                    new Scalar(node.place(), node.text(), YamlReader.value(node.text()), false),
                    form,
                    name)
                != null;
    errors.add(
        node.place(),
        "`%s` is %s, but must be %s.%s"
            .formatted(name, found(node), expected(form), onlyQuoted ? " Remove its quotes." : ""));
    return new Node.Broken(node.place());
  }

  private @Nullable Node fit(Node node, Form form, String name) {
    if (form instanceof Form.Either either) {
      for (Form option : either.forms()) {
        Node fitted = fit(node, option, name);
        if (fitted != null) {
          return fitted;
        }
      }
      return null;
    }
    if (form == Basic.ANYTHING) {
      return node;
    }
    if (node instanceof Scalar scalar) {
      boolean takesMap = form instanceof Form.MapOf || form instanceof Form.Section;
      // `login:` with nothing after it is an empty map.
      return scalar.value() == null && takesMap
          ? fit(Mapping.empty(node.place()), form, name)
          : fitScalar(scalar, form);
    }
    if (node instanceof Mapping mapping) {
      return form instanceof Form.Section section
          ? fitSection(mapping, section)
          : form instanceof Form.MapOf map ? fitMap(mapping, map) : null;
    }
    if (!(form instanceof Form.ListOf list) || (node.items().isEmpty() && !list.mayBeEmpty())) {
      return null;
    }
    List<Node> items = node.items().stream().map(item -> check(item, list.item(), name)).toList();
    return items.stream().anyMatch(Node.Broken.class::isInstance)
        ? new Node.Broken(node.place())
        : new Node.Items(node.place(), items);
  }

  private static @Nullable Node fitScalar(Scalar scalar, Form form) {
    Object value = scalar.value();
    if (form instanceof Form.Choice choice) {
      String word = scalar.text().toLowerCase(Locale.ROOT);
      return choice.words().contains(word) ? new Scalar(scalar.place(), word, word, false) : null;
    }
    if (value == null || !(form instanceof Basic basic)) {
      return null;
    }
    boolean whole = value instanceof Long || (value instanceof Double d && d == d.longValue());
    boolean fits =
        switch (basic) {
          case TEXT, VALUE, ANYTHING -> true;
          case EXPRESSION -> !scalar.text().isBlank();
          case NUMBER -> value instanceof Number;
          case WHOLE -> whole;
          case COUNT ->
              whole && value instanceof Number n && n.longValue() > 0 && n.longValue() <= 1e9;
          case BOOL -> value instanceof Boolean;
          case DURATION -> Durations.millis(scalar.text()) > 0;
        };
    return fits ? scalar : null;
  }

  private Node fitMap(Mapping mapping, Form.MapOf form) {
    var entries = new LinkedHashMap<String, Entry>();
    mapping
        .entries()
        .forEach(
            (name, entry) ->
                entries.put(
                    name, new Entry(entry.key(), check(entry.value(), form.value(), name))));
    return new Mapping(mapping.place(), entries);
  }

  private Node fitSection(Mapping mapping, Form.Section section) {
    var entries = new LinkedHashMap<String, Entry>();
    for (Entry entry : mapping.entries().values()) {
      String name = entry.key().text();
      Form.Keyword key =
          section.keys().stream().filter(k -> k.name().equals(name)).findAny().orElse(null);
      if (key == null) {
        errors.add(
            entry.key().place(),
            "`%s` is not a key of %s.%s"
                .formatted(name, section.title(), Errors.suggest(name, section.names())));
      } else {
        entries.put(name, new Entry(entry.key(), check(entry.value(), key.form(), name)));
      }
    }
    for (Form.Keyword key : section.keys()) {
      if (key.required() && !entries.containsKey(key.name())) {
        errors.add(
            mapping.place(),
            "`%s` is missing from %s. %s".formatted(key.name(), section.title(), key.meaning()));
      }
    }
    return new Mapping(mapping.place(), entries);
  }

  private static String found(Node node) {
    if (node instanceof Scalar scalar) {
      // To YAML, a whole file of another kind is one text.
      if (scalar.text().length() > LONGEST_SHOWN) {
        return "a long text";
      }
      return scalar.value() == null || scalar.text().isEmpty()
          ? "empty"
          : "`" + scalar.text() + "`";
    }
    return node instanceof Mapping ? "a map" : node.items().isEmpty() ? "an empty list" : "a list";
  }

  private static String expected(Form form) {
    if (form instanceof Basic basic) {
      return basic.expected;
    }
    if (form instanceof Form.Choice choice) {
      return Errors.list(choice.words());
    }
    if (form instanceof Form.Either either) {
      return either.forms().stream()
          .map(FormChecker::expected)
          .collect(Collectors.joining(", or "));
    }
    if (form instanceof Form.Section section) {
      return "a map with keys such as " + Errors.list(section.names().stream().limit(3).toList());
    }
    return form instanceof Form.ListOf ? "a list" : "a map";
  }
}
