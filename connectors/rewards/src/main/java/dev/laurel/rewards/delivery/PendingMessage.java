package dev.laurel.rewards.delivery;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An unlock, notice or reversal that is not yet handled. {@link DeliveryQueue} guards what is not
 * volatile.
 */
public final class PendingMessage {
  /** Roughly the memory that a message takes beside its value. */
  private static final int OVERHEAD_BYTES = 256;

  /** Its number in the partition. A player's messages are handled in this order. */
  final long number;

  public volatile RawMessage message;

  /** The position just after it. Null if it was restored from the state topic. */
  final @Nullable GroupPosition after;

  /** The names of the handlers that succeeded before another failed. */
  public volatile Set<String> served = Set.of();

  /** An operator has given up on it, so it counts as handled. */
  public volatile boolean skipped;

  @Nullable FailureHistory history;

  /** Its place in the order of arrival, across partitions. */
  long ticket;

  /** How often it has failed on its own in this run, outages included. */
  int failures;

  /** How many deliveries had succeeded when it last failed. */
  long successesAtFailure = Long.MAX_VALUE;

  /** It, or a batch that it was in, was at fault. From then on it is handled on its own. */
  boolean alone;

  boolean done;

  /** The partition's position has moved past it. */
  boolean passed;

  /** It is in the state topic, or on its way there. */
  boolean stored;

  /** An offset of the state topic at or after which it is committed, or -1. */
  volatile long storedAt = -1;

  /** How much of its partition's memory it has been charged. */
  long charged;

  private volatile @Nullable Object content;
  private @Nullable PlayerQueue queue;

  /** Takes the decoded content too, if the caller has it. */
  public PendingMessage(
      long number, RawMessage message, @Nullable GroupPosition after, @Nullable Object content) {
    this.number = number;
    this.message = message;
    this.after = after;
    this.content = content;
  }

  static PendingMessage of(StateRecord.Unhandled unhandled, long storedAt) {
    var pending = new PendingMessage(unhandled.number(), unhandled.message(), null, null);
    pending.served = unhandled.served();
    pending.history = unhandled.history();
    pending.alone = unhandled.history() != null;
    pending.passed = true;
    pending.stored = true;
    pending.storedAt = storedAt;
    return pending;
  }

  void addTo(PlayerQueue queue) {
    this.queue = queue;
    queue.waiting.add(this);
  }

  PlayerQueue queue() {
    return requireNonNull(queue);
  }

  StateRecord.Unhandled toRecord() {
    return new StateRecord.Unhandled(number, message, served, history);
  }

  /** The command that last erased its player before it was published, or 0. */
  public int life() {
    return Math.max(0, message.life());
  }

  /** Returns the record, and decodes it again if need be. */
  public Object content(MessageDecoder decoder) {
    Object known = content;
    return known != null ? known : decoder.decode(message.topic(), message.value());
  }

  /** Keeps only the bytes, for a long wait, or because a handler may have changed the object. */
  void dropContent() {
    content = null;
  }

  long bytes() {
    byte[] value = message.value();
    return value == null ? 0 : (long) value.length + OVERHEAD_BYTES;
  }
}
