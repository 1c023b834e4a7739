package dev.laurel.rewards.delivery;

import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The fetched records of one topic partition, and the timestamp up to which none is missing. */
final class FetchBuffer {
  // So many bytes with one timestamp mean that a clock jumped. They are then released without
  // waiting for the other topic, so that memory stays bounded.
  private static final long MOST_BYTES = 32 << 20;
  private static final int OVERHEAD_BYTES = 256;

  /** A request for the end offset. Every record stamped up to this time lies below that offset. */
  private record Probe(long time, CompletableFuture<Long> end) {}

  private final Supplier<CompletableFuture<Long>> logEnd;
  private final ArrayDeque<ConsumerRecord<byte[], byte[]>> records = new ArrayDeque<>();
  private long bytes;
  private long fetchedUpTo;
  private long newest = Long.MIN_VALUE + 1;
  private long complete = Long.MIN_VALUE;
  private @Nullable Probe probe;

  /**
   * @param logEnd asks for the end of the partition, open transactions included
   */
  FetchBuffer(Supplier<CompletableFuture<Long>> logEnd) {
    this.logEnd = logEnd;
  }

  void add(List<ConsumerRecord<byte[], byte[]>> fetched) {
    for (ConsumerRecord<byte[], byte[]> record : fetched) {
      records.add(record);
      bytes += size(record);
      newest = Math.max(newest, record.timestamp());
    }
  }

  /** Notes the consumer's position, which also moves over transaction markers. */
  void fetchedUpTo(long offset) {
    fetchedUpTo = offset;
  }

  /**
   * Returns the timestamp up to which every record has been fetched. If the fetched records do not
   * reach the wanted time, it asks the broker for the end offset. That is safe because a committed
   * record in the other topic means that its whole transaction is already in this log too.
   */
  long completeUpTo(long wanted) {
    complete = Math.max(complete, bytes > MOST_BYTES ? newest : newest - 1);
    if (probe != null && (probe.time() <= complete || probe.end().isCompletedExceptionally())) {
      probe = null;
    }
    if (probe == null && complete < wanted) {
      probe = new Probe(wanted, logEnd.get());
    }
    if (probe != null && hasReached(probe.end())) {
      complete = probe.time();
    }
    return complete;
  }

  long fetchedUpTo() {
    return fetchedUpTo;
  }

  CompletableFuture<Long> logEnd() {
    return logEnd.get();
  }

  /** Whether that end is known by now, and everything before it is fetched. */
  boolean hasReached(CompletableFuture<Long> end) {
    return fetchedUpTo >= end.exceptionally(failure -> Long.MAX_VALUE).getNow(Long.MAX_VALUE);
  }

  List<ConsumerRecord<byte[], byte[]>> first(int most) {
    return records.stream().limit(most).toList();
  }

  long complete() {
    return complete;
  }

  long newest() {
    return records.isEmpty() ? Long.MIN_VALUE : newest;
  }

  long bytes() {
    return bytes;
  }

  /** The first records that are stamped no later than this. They stay until {@link #drop}ped. */
  List<ConsumerRecord<byte[], byte[]>> upTo(long time) {
    return records.stream().takeWhile(record -> record.timestamp() <= time).toList();
  }

  void drop(int count) {
    for (int i = 0; i < count; i++) {
      bytes -= size(records.remove());
    }
  }

  /** The first offset that has not been dropped. */
  long next() {
    return records.isEmpty() ? fetchedUpTo : records.element().offset();
  }

  private static long size(ConsumerRecord<?, ?> record) {
    return (long) Math.max(0, record.serializedValueSize()) + OVERHEAD_BYTES;
  }
}
