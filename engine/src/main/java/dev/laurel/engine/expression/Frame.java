package dev.laurel.engine.expression;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Everything that an expression can see. A stage has one, and points it at event after event. */
public final class Frame {
  /** The stats of the achievement being folded, by position. */
  public interface Stats {
    @Nullable Number value(int stat);

    @Nullable Number at(int stat, Object key);
  }

  private static final Event NO_EVENT = new Event("", "", "", 0, Attributes.NONE);
  private static final int[] NO_SLOTS = {};

  private final @Nullable Object[] slots;
  private int[] filled = NO_SLOTS;
  private Event event = NO_EVENT;
  private long receipt = Long.MAX_VALUE;
  private Frame cause = this;
  private Budget budget = new Budget();
  private String holder = "";
  private @Nullable Stats stats;
  private @Nullable Object key;
  private @Nullable Object value;
  private long withoutValue;
  private @Nullable ZoneId assumedZone;

  /** A frame for a catalog that declares this many different attribute names. */
  public Frame(int slots) {
    this.slots = new Object[slots];
  }

  /** Turns to an event, whose attributes are then {@link #set} in the slots named. */
  public void begin(Event next, int[] slotsToFill) {
    for (int slot : filled) {
      slots[slot] = null;
    }
    filled = slotsToFill;
    event = next;
    holder = next.player();
  }

  /** Turns to a moment at which no event happens. */
  public void beginWithoutEvent(String player, long time) {
    begin(new Event("", player, "", time, Attributes.NONE), NO_SLOTS);
  }

  /** Says which zone the holder is in, where there is no event to say it. */
  public void assumeZone(@Nullable ZoneId zone) {
    assumedZone = zone;
  }

  public @Nullable ZoneId assumedZone() {
    return assumedZone;
  }

  public void set(int slot, @Nullable Object attribute) {
    slots[slot] = attribute;
  }

  public @Nullable Object attribute(int slot) {
    return slots[slot];
  }

  public Event event() {
    return event;
  }

  /** Says when the events from now on were received. */
  public void receipt(long time) {
    receipt = time;
  }

  public long receipt() {
    return receipt;
  }

  /** The earlier of the event's time and its receipt, so that no clock can run ahead. */
  public long time() {
    return Math.min(event.time(), receipt);
  }

  /** The frame of the game's own event: this one, unless this is for an unlock coming back. */
  public Frame cause() {
    return cause;
  }

  public void cause(Frame frame) {
    cause = frame;
    budget = frame.budget;
  }

  /** The budget of the game's own event, which the unlocks that it causes share. */
  public Budget budget() {
    return budget;
  }

  public String holder() {
    return holder;
  }

  public void holder(String name) {
    holder = name;
  }

  @Nullable Stats stats() {
    return stats;
  }

  public void stats(Stats current) {
    stats = current;
  }

  @Nullable Object key() {
    return key;
  }

  @Nullable Object value() {
    return value;
  }

  /** Evaluates an {@code each} term for one key. */
  public @Nullable Object each(Expression term, Object eachKey, @Nullable Object eachValue) {
    // The term may read another stat, which has an `each` of its own.
    Object outerKey = key;
    Object outerValue = value;
    key = eachKey;
    value = eachValue;
    Object result = term.evaluate(this);
    key = outerKey;
    value = outerValue;
    return result;
  }

  /** How many expressions have had no value so far. */
  public long withoutValue() {
    return withoutValue;
  }

  void countWithoutValue() {
    withoutValue++;
  }
}
