package dev.laurel.engine.catalog;

import static dev.laurel.engine.yaml.Form.Basic.ANYTHING;
import static dev.laurel.engine.yaml.Form.Basic.BOOL;
import static dev.laurel.engine.yaml.Form.Basic.COUNT;
import static dev.laurel.engine.yaml.Form.Basic.DURATION;
import static dev.laurel.engine.yaml.Form.Basic.EXPRESSION;
import static dev.laurel.engine.yaml.Form.Basic.NUMBER;
import static dev.laurel.engine.yaml.Form.Basic.TEXT;
import static dev.laurel.engine.yaml.Form.Basic.VALUE;
import static dev.laurel.engine.yaml.Form.Basic.WHOLE;
import static dev.laurel.engine.yaml.Form.either;
import static dev.laurel.engine.yaml.Form.oneOrMany;

import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.yaml.Form;
import dev.laurel.engine.yaml.Form.Choice;
import dev.laurel.engine.yaml.Form.Key;
import dev.laurel.engine.yaml.Form.ListOf;
import dev.laurel.engine.yaml.Form.MapOf;
import dev.laurel.engine.yaml.Form.Section;
import java.time.DayOfWeek;
import java.util.List;
import java.util.stream.Stream;

/** Every key of a catalog, with its form and meaning. The measures bring their own. */
public final class Grammar {
  private static final Form WORDS = either(TEXT, new MapOf(TEXT));
  private static final Form TYPE = oneOrMany(Choice.of(AttributeType.Scalar.values()));
  private static final Key POINTS = new Key("points", WHOLE, "The points that an unlock carries.");
  private static final Key REWARD =
      new Key("reward", new MapOf(either(VALUE, new ListOf(VALUE, true))), "What an unlock pays, by name.");
  private static final Key NAME = new Key("name", WORDS, "The name for players: a text, or texts by locale.");

  private static final Section CALENDAR =
      new Section(
          "a calendar",
          new Key("timezone", TEXT, "The zone of the game's days, such as Europe/Berlin. Default UTC."),
          new Key("day_starts", TEXT, "When a game day begins, such as \"04:00\"."),
          new Key("week_starts", Choice.of(DayOfWeek.values()), "The first day of a week. Default monday."),
          new Key("zone", EXPRESSION, "The player's own zone or offset, read from the event."));

  private static final Section MODIFIERS =
      new Section(
          "a stat",
          new Key("event", oneOrMany(TEXT), "The event type or types that it measures."),
          TriggerForms.WHERE,
          TriggerForms.FOR,
          new Key("by", EXPRESSION, "Keeps the measure for each key. The stat is the greatest key's."),
          new Key("each", EXPRESSION, "With `by`: the stat is the sum of this over each `key` and `value`."),
          new Key("within", DURATION, "Counts only events at most this long before now."),
          new Key("gap", DURATION, "Empties the stat once this long has passed since its newest match."),
          new Key("reset", TriggerForms.PLAIN, "Empties the stat."),
          new Key(
              "forget",
              TriggerForms.with(new Key("key", EXPRESSION, "The key, value or node to remove.", true)),
              "Removes one `by` key, distinct value or node."),
          new Key("target", NUMBER, "The progress that unlocks. Default 1."));

  static final Section STAT = MODIFIERS.with("a stat", MeasureKind.keys());

  private static final Section TIER =
      new Section(
          "a tier",
          new Key("target", NUMBER, "The progress that unlocks this tier.", true),
          new Key("tier", COUNT, "Its number, which is part of its unlocks' ids. Default its position."),
          NAME,
          POINTS,
          REWARD);

  private static final Section RANK =
      new Section(
          "a rank",
          new Key("open", TriggerForms.PLAIN, "The rank pays only if this came before it closes."),
          new Key("close", TriggerForms.PLAIN, "Closes the rank. Without it, it closes with its `period`."),
          new Key("order", new Choice(List.of("highest", "lowest")), "Which progress comes first. Default highest."),
          new Key("places", EXPRESSION, "How many places are paid. Default 1. May read the closing event."),
          new Key("points", new ListOf(WHOLE), "The points of each place."));

  private static final List<Key> EARNING =
      List.of(
          new Key("stats", new MapOf(STAT), "Several named stats, in place of one written inline."),
          new Key("progress", EXPRESSION, "With `stats`: a number, or a condition that counts as 1 or 0."),
          new Key("tiers", new ListOf(either(NUMBER, TIER)), "Rising targets, each its own unlock."),
          new Key("per", oneOrMany(EXPRESSION), "Separate progress for each scope, such as a match."),
          new Key("period", Choice.of(Period.values()), "Adds the event's calendar period to the scope."),
          new Key("repeat", Choice.of(Repeat.values()), "Once for a player, once for each scope, or every time."),
          new Key("keep", BOOL, "With `repeat: always`: unlocking spends nothing."),
          new Key("cooldown", DURATION, "With `repeat: always`: how long a scope ignores events after an unlock."),
          new Key("when", TriggerForms.PLAIN, "Unlocks only on this event. Until then it is ready."),
          new Key("grace", DURATION, "With `when`: how long after its period or `until` a ready scope can be claimed."),
          new Key("requires", oneOrMany(TEXT), "Ignores events until the player holds these achievements."),
          new Key("relock", TriggerForms.PLAIN, "Forgets the progress and the unlock, so that it can be earned again."),
          new Key("from", TEXT, "Ignores events before this time."),
          new Key("until", TEXT, "Ignores events at or after this time."),
          new Key("expire", DURATION, "A scope untouched for this long is over."),
          new Key("rotation", TEXT, "With `period`: counts only in the periods for which it is drawn."),
          new Key("calendar", CALENDAR, "Overrides keys of the catalog's calendar."),
          new Key("capture", new MapOf(EXPRESSION), "Values from the unlocking event, for the unlock's context."));

  private static final List<Key> ORDERED =
      List.of(
          new Key("owner", EXPRESSION, "The guild, team or 'world' that the progress belongs to."),
          new Key("share", BOOL, "With `owner`: one unlock for each player who took part."),
          new Key("first", COUNT, "Only the first so many to earn it get it."),
          new Key("pool", TEXT, "Takes one of this pool's slots."),
          new Key("rank", RANK, "Ranks everyone by progress when the scope closes."),
          new Key("hold", DURATION, "Unlocks once progress has stayed at the target this long."),
          new Key("ordered", BOOL, "Takes events in race order, for a player on several servers."));

  private static final List<Key> SHOWN =
      List.of(
          NAME,
          new Key("description", WORDS, "What to do, for players: a text, or texts by locale."),
          new Key("icon", TEXT, "Its picture."),
          new Key("tags", either(TEXT, new ListOf(TEXT, true)), "Labels for reward consumers and for rules on unlocks."),
          new Key("hidden", BOOL, "Shows a player nothing until it is unlocked."),
          POINTS,
          REWARD);

  private static final Section ACHIEVEMENT =
      STAT.with("an achievement", Stream.of(EARNING, ORDERED, SHOWN).flatMap(List::stream).toList());

  private static final Section ATTRIBUTE =
      new Section(
          "an attribute",
          new Key("type", TYPE, "It is string, int, double or bool, or a list such as [string].", true),
          new Key("default", either(VALUE, new ListOf(VALUE, true)), "Its value where an event has none."),
          new Key("from", TEXT, "The key, column or dotted path that holds it."));

  /** One file of a catalog. Which keys the whole must have is checked once the files are joined. */
  public static final Section CATALOG =
      new Section(
          "a catalog",
          new Key("game", TEXT, "The game's name, which begins the names of its topics."),
          new Key("events", new MapOf(new MapOf(either(TYPE, ATTRIBUTE))), "Each event type, with the attributes that rules may use."),
          new Key("achievements", new MapOf(ACHIEVEMENT), "Each achievement, by its id."),
          new Key("constants", new MapOf(ANYTHING), "Values that expressions read by name."),
          new Key("calendar", CALENDAR, "What a day and a week are."),
          new Key(
              "rotations",
              new MapOf(
                  new Section(
                      "a rotation",
                      new Key("pick", COUNT, "It is how many members each player is dealt.", true),
                      new Key("same", BOOL, "Deals everyone the same."))),
              "Sets of achievements of which a few count in each period."),
          new Key(
              "pools",
              new MapOf(
                  new Section(
                      "a pool", new Key("costs", new ListOf(WHOLE), "It is the cost of each slot.", true))),
              "Slots that achievements share."),
          new Key("settle", DURATION, "How far an event's time may lie before its receipt in a race. Default 2s."));

  private Grammar() {}
}
