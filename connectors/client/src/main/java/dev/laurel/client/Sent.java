package dev.laurel.client;

import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;

/** An event that Kafka has stored, and its place in the events topic. */
public final class Sent {
  private static final EventSerde SERDE = new EventSerde();

  private final byte[] value;
  private final int partition;
  private final long offset;

  Sent(byte[] value, int partition, long offset) {
    this.value = value;
    this.partition = partition;
    this.offset = offset;
  }

  /** Events are kept as bytes, which take a fifth of the memory. Few are ever decoded again. */
  static Event decode(byte[] value) {
    return SERDE.decode(value);
  }

  /** The event, with the id and time that it was given. */
  public Event event() {
    return decode(value);
  }

  /** The partition of the events topic, which is the same for all events of a player. */
  public int partition() {
    return partition;
  }

  /** The event's offset in that partition. */
  public long offset() {
    return offset;
  }

  @Override
  public String toString() {
    return "%s in partition %d, offset %d".formatted(event(), partition, offset);
  }
}
