package dev.laurel.rewards.delivery;

import dev.laurel.schemas.wire.PublishOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Says which of a partition's fetched unlocks and reversals can be released, because all that was
 * published before them in the other topic is fetched too. A later record there proves that, and so
 * does reaching the end that it had when they had been fetched.
 */
final class ReversalOrder {
  private final FetchBuffer unlocks;
  private final FetchBuffer reversals;
  private final EndProbe forUnlocks;
  private final EndProbe forReversals;
  private boolean holdsUnlocks;

  ReversalOrder(FetchBuffer unlocks, FetchBuffer reversals) {
    this.unlocks = unlocks;
    this.reversals = reversals;
    forUnlocks = new EndProbe(unlocks, reversals);
    forReversals = new EndProbe(reversals, unlocks);
  }

  /** Whether unlocks wait for more of the reversals to be fetched. */
  boolean holdsUnlocks() {
    return holdsUnlocks;
  }

  /** How many of these, the first in the buffer, can be released. */
  int settledUnlocks(List<ConsumerRecord<byte[], byte[]>> first) {
    PublishOrder latest = latest(reversals.first(Integer.MAX_VALUE));
    int count = 0;
    for (ConsumerRecord<byte[], byte[]> unlock : first) {
      PublishOrder order = PublishOrder.in(unlock.headers());
      if (!order.equals(PublishOrder.FIRST)
          && !order.isBefore(latest)
          && !forUnlocks.proves(unlock)) {
        break;
      }
      count++;
    }
    holdsUnlocks = count < first.size();
    return count;
  }

  /** The first reversals, as far as they can be released together with so many unlocks. */
  List<ConsumerRecord<byte[], byte[]>> settledReversals(int released) {
    if (reversals.bytes() == 0) {
      return List.of();
    }
    List<ConsumerRecord<byte[], byte[]>> known = unlocks.first(released + 1);
    PublishOrder latest = latest(known);
    boolean noneLeft = known.size() == released;
    return reversals.first(Integer.MAX_VALUE).stream()
        .takeWhile(
            one ->
                !latest.isBefore(PublishOrder.in(one.headers()))
                    || (noneLeft && forReversals.proves(one)))
        .toList();
  }

  private static PublishOrder latest(List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream()
        .map(record -> PublishOrder.in(record.headers()))
        .reduce(PublishOrder.FIRST, (one, other) -> one.isBefore(other) ? other : one);
  }

  /** Asks for the other topic's end, for all that has been fetched of one's own by then. */
  private static final class EndProbe {
    private final FetchBuffer own;
    private final FetchBuffer other;
    private @Nullable CompletableFuture<Long> end;
    private long askedBelow;
    private long provenBelow;

    EndProbe(FetchBuffer own, FetchBuffer other) {
      this.own = own;
      this.other = other;
    }

    boolean proves(ConsumerRecord<?, ?> record) {
      if (record.offset() < provenBelow) {
        return true;
      }
      if (end != null && other.hasReached(end)) {
        provenBelow = askedBelow;
        end = null;
      }
      if (provenBelow < own.fetchedUpTo() && (end == null || end.isCompletedExceptionally())) {
        askedBelow = own.fetchedUpTo();
        end = other.logEnd();
      }
      return record.offset() < provenBelow;
    }
  }
}
