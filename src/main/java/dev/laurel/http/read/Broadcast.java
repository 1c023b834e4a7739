package dev.laurel.http.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a game's unlocks and notices once for all of an instance's streams. It reads every
 * partition, so a stream does not care where its player is folded, or that this changes.
 */
final class Broadcast implements AutoCloseable {
  // Enough for a player's devices and tabs, including those whose connection has died unnoticed.
  private static final int MOST_FOR_A_PLAYER = 16;
  // Enough for a full feed, though commit markers take offsets and partitions are uneven.
  private static final int EARLIER_UNLOCKS = 12 * Page.MOST;
  private static final NoticeSerde NOTICES = new NoticeSerde();

  private final Map<String, List<PlayerStream>> players = new ConcurrentHashMap<>();
  private final Map<EventStream, Consumer<Unlock>> watchers = new ConcurrentHashMap<>();
  private final RecentUnlocks feed = new RecentUnlocks();
  private final TopicFollower unlocks;
  private final TopicFollower notices;
  private final Consumer<String> remarks;
  private volatile boolean closed;

  Broadcast(Map<String, Object> cluster, Topics topics, Consumer<String> remarks) {
    this.remarks = remarks;
    unlocks =
        new TopicFollower(cluster, topics.unlocks(), EARLIER_UNLOCKS, this::unlock, this::fail);
    try {
      notices = new TopicFollower(cluster, topics.notices(), 0, this::notice, this::fail);
    } catch (RuntimeException failure) {
      unlocks.close();
      throw failure;
    }
  }

  RecentUnlocks feed() {
    return feed;
  }

  /** One too many for a player ends the oldest, which is most likely dead. */
  void add(String player, PlayerStream stream) {
    List<PlayerStream> all =
        players.merge(
            player, List.of(stream), (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
    stream.out().whenClosed(() -> players.computeIfPresent(player, (p, l) -> without(l, stream)));
    if (all.size() > MOST_FOR_A_PLAYER) {
      all.get(0).out().close();
    }
    endIfClosed(stream.out());
  }

  private static @Nullable List<PlayerStream> without(List<PlayerStream> all, PlayerStream gone) {
    var rest = new ArrayList<>(all);
    rest.remove(gone);
    return rest.isEmpty() ? null : rest;
  }

  /** Ends the streams of guests who have been merged. Their clients then connect again. */
  void endStreamsOfGuests(UnaryOperator<String> accountOf) {
    players.forEach(
        (player, streams) -> {
          String account = accountOf.apply(player);
          if (!account.equals(player)) {
            streams.forEach(stream -> stream.endAsPartOf(account));
          }
        });
  }

  /** For the unlocks of all players. */
  void watch(EventStream stream, Consumer<Unlock> watcher) {
    watchers.put(stream, watcher);
    stream.whenClosed(() -> watchers.remove(stream));
    endIfClosed(stream);
  }

  private void endIfClosed(EventStream stream) {
    if (closed) {
      stream.close();
    }
  }

  private void unlock(ConsumerRecord<byte[], byte[]> record) {
    feed.add(record);
    tell(record, RecentUnlocks::unlock);
    if (!watchers.isEmpty() && feed.hasRoom()) {
      RecentUnlocks.unlock(record)
          .ifPresent(unlock -> watchers.values().forEach(w -> w.accept(unlock)));
    }
  }

  private void notice(ConsumerRecord<byte[], byte[]> record) {
    tell(record, Broadcast::decodeNotice);
  }

  private static Optional<Outcome> decodeNotice(ConsumerRecord<byte[], byte[]> record) {
    try {
      return Optional.of(AvroForms.fromAvro(NOTICES.decode(record.value())));
    } catch (SerializationException stray) {
      return Optional.empty();
    }
  }

  /** Decodes only what someone is waiting for. */
  private void tell(
      ConsumerRecord<byte[], byte[]> record,
      Function<ConsumerRecord<byte[], byte[]>, Optional<? extends Outcome>> decoder) {
    List<PlayerStream> streams = players.get(new String(record.key(), UTF_8));
    if (streams != null) {
      decoder.apply(record).ifPresent(outcome -> streams.forEach(one -> one.offer(outcome)));
    }
  }

  List<EventStream> streams() {
    return Stream.concat(
            players.values().stream().flatMap(List::stream).map(PlayerStream::out),
            watchers.keySet().stream())
        .toList();
  }

  boolean isClosed() {
    return closed;
  }

  private void fail(RuntimeException failure) {
    remarks.accept("The streams were ended, for their clients to resume, after " + failure);
    close();
  }

  @Override
  public void close() {
    closed = true;
    // The first may fail before the second is there.
    Stream.of(unlocks, notices).filter(Objects::nonNull).forEach(TopicFollower::close);
    streams().forEach(EventStream::close);
  }
}
