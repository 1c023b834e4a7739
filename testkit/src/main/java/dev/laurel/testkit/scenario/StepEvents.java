package dev.laurel.testkit.scenario;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one scenario's steps into events, as its game would send them. */
final class StepEvents {
  // A scenario and all that it causes stay in memory.
  private static final int MOST_EVENTS = 200_000;

  private final Catalog catalog;
  private final Mapping shared;
  private final Errors errors;
  private int sent;

  /** {@code shared} are attributes for every event whose type declares them. */
  StepEvents(Catalog catalog, Mapping shared, Errors errors) {
    this.catalog = catalog;
    this.shared = shared;
    this.errors = errors;
    if (!shared.entries().isEmpty()) {
      checkNames(shared, "any event", catalog.events().values().stream().flatMap(List::stream));
    }
  }

  List<Event> read(Mapping step, List<String> players, ScenarioClock clock) {
    String type = step.text("event");
    List<Attributes> rows = type == null ? List.of() : rows(step, type);
    double wanted = (double) step.whole("times", 1) * rows.size() * players.size();
    boolean tooMany = sent + wanted > MOST_EVENTS;
    if (tooMany) {
      errors.add(
          step.placeOf("times"),
          "A scenario may send 200,000 events. For a long log, use `laurel replay`.");
    }
    int count = tooMany ? 0 : (int) wanted;
    ScenarioClock.EventTimes span = clock.advance(step, count);
    if (type == null) {
      return List.of();
    }
    int before = sent;
    sent += count;
    String id = step.text("id");
    // Made as they are played, so that only one scenario's events ever take memory.
    return new AbstractList<>() {
      @Override
      public Event get(int i) {
        return new Event(
            id != null ? id : "#" + (before + i + 1),
            players.get(i % players.size()),
            type,
            span.first() + span.every() * i,
            rows.get(i / players.size() % rows.size()));
      }

      @Override
      public int size() {
        return count;
      }
    };
  }

  private List<Attributes> rows(Mapping step, String type) {
    List<Declaration> declared = catalog.events().get(type);
    if (declared == null) {
      errors.add(
          Objects.requireNonNull(step.get("event")).place(),
          "`%s` is not under the catalog's `events`.%s"
              .formatted(type, Errors.suggest(type, catalog.events().keySet())));
      return List.of();
    }
    Mapping each = step.mapping("each");
    checkNames(
        ScenarioReader.overlay(step.mapping("with"), each), "`" + type + "`", declared.stream());
    Set<Integer> lengths =
        each.entries().keySet().stream().map(name -> each.items(name).size()).collect(toSet());
    if (lengths.size() > 1) {
      if (!lengths.contains(0)) {
        errors.add(each.place(), "The lists of `each` go side by side, so must be equally long.");
      }
      return List.of();
    }
    Mapping fixed = ScenarioReader.overlay(shared, step.mapping("with"));
    var rows = new ArrayList<Attributes>();
    for (int row = 0, count = lengths.stream().findAny().orElse(1); row < count; row++) {
      var values = new LinkedHashMap<String, Object>();
      for (Declaration attribute : declared) {
        String name = attribute.name();
        Object value =
            value(each.has(name) ? each.items(name).get(row) : fixed.get(name), attribute);
        if (value != null) {
          values.put(attribute.from(), value);
        }
      }
      rows.add(Attributes.of(values));
    }
    return rows;
  }

  private void checkNames(Mapping attributes, String owner, Stream<Declaration> declared) {
    Set<String> known = declared.map(Declaration::name).collect(toCollection(LinkedHashSet::new));
    for (String name : attributes.entries().keySet()) {
      if (!known.contains(name)) {
        errors.add(
            attributes.placeOf(name),
            "`%s` is not an attribute of %s.%s"
                .formatted(name, owner, Errors.suggest(name, known)));
      }
    }
  }

  private @Nullable Object value(@Nullable Node written, Declaration attribute) {
    if (written == null || written.plain() == null) {
      return null;
    }
    AttributeType type = attribute.type();
    Object value = null;
    if (written.items().stream().allMatch(n -> n instanceof Node.Scalar && n.plain() != null)) {
      // By its text, so that 007 or 1.10 stay as they are in a string.
      boolean asText = type.scalar() == AttributeType.Scalar.STRING;
      List<Object> items =
          written.items().stream()
              .map(item -> asText ? item.text() : Objects.requireNonNull(item.plain()))
              .toList();
      value = type.convert(written instanceof Node.Items ? items : items.get(0));
    }
    if (value == null) {
      errors.add(
          written.place(),
          "`%s` is declared as %s, which `%s` is not.%s"
              .formatted(
                  attribute.name(),
                  type,
                  OutcomeFields.show(written.plain()),
                  written instanceof Node.Items && !type.list()
                      ? " For one event with each value, put it under `each`."
                      : ""));
    }
    return value;
  }
}
