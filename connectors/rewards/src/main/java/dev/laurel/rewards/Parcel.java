package dev.laurel.rewards;

import java.util.Set;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** An unlock or notice on its way to the handlers. {@link Backlog} guards what is not volatile. */
final class Parcel {
  /** The objects around its bytes. */
  private static final int OVERHEAD_BYTES = 256;

  /** Rises through a partition, in the order in which each player's must be handled. */
  final long number;

  final Message message;

  /** The position just after it. Null for one that an earlier run left behind its position. */
  final @Nullable Position after;

  /** The names of the handlers that succeeded before another failed. */
  volatile Set<String> served = Set.of();

  volatile boolean skipped;
  @Nullable Trouble trouble;

  /** Its place in the order of arrival, across partitions. */
  long ticket;

  /** How often it has failed on its own in this run, outages included. */
  int failures;

  /** How many deliveries had succeeded when it last failed. */
  long successesAtFailure = Long.MAX_VALUE;

  /** It has failed, or been in a batch that did, and so goes in no other batch. */
  boolean alone;

  boolean done;

  /** The lane's position has passed it. */
  boolean passed;

  /** It is in the state topic, or on its way there. */
  boolean stored;

  private volatile @Nullable Object content;

  Parcel(long number, Message message, @Nullable Position after, @Nullable Object content) {
    this.number = number;
    this.message = message;
    this.after = after;
    this.content = content;
  }

  static Parcel of(Entry.Held held) {
    var parcel = new Parcel(held.number(), held.message(), null, null);
    parcel.served = held.served();
    parcel.trouble = held.trouble();
    parcel.alone = held.trouble() != null;
    parcel.passed = true;
    parcel.stored = true;
    return parcel;
  }

  Entry.Held held() {
    return new Entry.Held(number, message, served, trouble);
  }

  /** The unlock or notice. */
  Object content(Decoder decoder) {
    Object known = content;
    try {
      return known != null ? known : decoder.decode(message.notice(), message.value());
    } catch (RetriableException registryDown) {
      throw new UnavailableException(String.valueOf(registryDown.getMessage()), registryDown);
    }
  }

  /** Keeps only the bytes, for a long wait, or because a handler may have changed the object. */
  void shrink() {
    content = null;
  }

  long bytes() {
    return (long) message.value().length + OVERHEAD_BYTES;
  }
}
