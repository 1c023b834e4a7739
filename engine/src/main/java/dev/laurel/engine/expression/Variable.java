package dev.laurel.engine.expression;

import dev.laurel.engine.event.Event;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a name in an expression stands for. Equal variables read the same value from a frame. */
public interface Variable {
  @Nullable Object read(Frame frame);

  /** Whether its value comes from the event, and so is not known at a moment without one. */
  default boolean ofEvent() {
    return true;
  }

  /** Whether the same values come again and again, so that results are worth remembering. */
  default boolean recurs() {
    return true;
  }

  /** Whether it may be a long text or a list. Reading such a one costs nothing. */
  default boolean mayBeLarge() {
    return this instanceof Attribute || this == Subject.KEY;
  }

  /** A declared attribute. */
  record Attribute(int slot) implements Variable {
    @Override
    public @Nullable Object read(Frame frame) {
      return frame.attribute(slot);
    }
  }

  /** One of the catalog's constants. Compared by identity, since its value may be large. */
  final class Constant implements Variable {
    private final Object value;

    public Constant(Object value) {
      this.value = value;
    }

    public Object value() {
      return value;
    }

    @Override
    public Object read(Frame frame) {
      return value;
    }

    @Override
    public boolean ofEvent() {
      return false;
    }
  }

  /** A field of the envelope. */
  enum Envelope implements Variable {
    ID,
    PLAYER,
    TYPE,
    TIME;

    @Override
    public Object read(Frame frame) {
      Event event = frame.event();
      return switch (this) {
        case ID -> event.id();
        case PLAYER -> event.player();
        case TYPE -> event.type();
        case TIME -> Instant.ofEpochMilli(event.time());
      };
    }

    @Override
    public boolean recurs() {
      return this == TYPE;
    }
  }

  /** {@code holder}, and the {@code key} and {@code value} of an {@code each}. */
  enum Subject implements Variable {
    HOLDER,
    KEY,
    VALUE;

    @Override
    public @Nullable Object read(Frame frame) {
      return switch (this) {
        case HOLDER -> frame.holder();
        case KEY -> frame.key();
        case VALUE -> frame.value();
      };
    }

    @Override
    public boolean ofEvent() {
      return false;
    }

    @Override
    public boolean recurs() {
      return this != HOLDER;
    }
  }

  /** A stat's value or, if {@code byKey}, what {@code stat.at(key)} asks. */
  record Stat(int position, boolean byKey) implements Variable {
    /** What the function {@code at} is given in place of the stat. */
    public record Keys(Frame.Stats stats, int position) {}

    @Override
    public @Nullable Object read(Frame frame) {
      Frame.Stats stats = frame.stats();
      return stats == null ? null : byKey ? new Keys(stats, position) : stats.value(position);
    }

    @Override
    public boolean ofEvent() {
      return false;
    }

    @Override
    public boolean recurs() {
      return !byKey;
    }
  }
}
