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

  /** Events wait as bytes, which take a fifth of the memory, and few are ever asked for again. */
  static Event decode(byte[] value) {
    return SERDE.decode(value);
  }

  /** The event, with the id and time that it was given. */
  public Event event() {
    return decode(value);
  }

  public int partition() {
    return partition;
  }

  public long offset() {
    return offset;
  }

  @Override
  public String toString() {
    return "%s in partition %d, offset %d".formatted(event(), partition, offset);
  }
}
