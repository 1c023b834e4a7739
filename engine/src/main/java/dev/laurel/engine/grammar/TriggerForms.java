package dev.laurel.engine.grammar;

import static dev.laurel.engine.yaml.Form.Basic.EXPRESSION;
import static dev.laurel.engine.yaml.Form.Basic.TEXT;

import dev.laurel.engine.yaml.Form;
import dev.laurel.engine.yaml.Form.Keyword;
import dev.laurel.engine.yaml.Form.Section;
import java.util.Arrays;
import java.util.List;

/** How triggers are written: an event type, {@code {event, where}}, or a list of those. */
final class TriggerForms {
  static final Keyword WHERE =
      new Keyword("where", EXPRESSION, "The condition that an event must meet.");
  static final Keyword FOR =
      new Keyword(
          "for",
          EXPRESSION,
          "The player or players for whom the event counts, instead of its own.");

  private static final Section TRIGGER =
      new Section(
          "a trigger",
          new Keyword("event", Form.oneOrMany(TEXT), "It names the event type or types.", true),
          WHERE,
          FOR);

  static final Form PLAIN = with();

  private TriggerForms() {}

  static Form with(Keyword... more) {
    return Form.oneOrMany(one(more));
  }

  static Form one(Keyword... more) {
    Section section = TRIGGER.with("a trigger", List.of(more));
    return Arrays.stream(more).anyMatch(Keyword::required) ? section : Form.either(TEXT, section);
  }
}
