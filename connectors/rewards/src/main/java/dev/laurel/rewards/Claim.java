package dev.laurel.rewards;

import dev.laurel.rewards.Entry.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A partition that this consumer is working on: it feeds the lane, and saves what came of it. */
final class Claim {
  private final Delivery delivery;
  private final Backlog backlog;
  private final Readers readers;
  private final Uuid topic;
  private final TopicPartition unlocksPartition;
  private final TopicPartition noticesPartition;
  private final TopicPartition statePartition;
  private final Feed unlocks;
  private final @Nullable Feed notices;
  private final Inbox inbox;
  private final Lane lane;
  private final Map<Entry.Key, @Nullable Entry> unsaved = new LinkedHashMap<>();
  private @Nullable Position saved;
  private Position position;
  private boolean warned;

  Claim(Delivery delivery, Readers readers, Uuid topic, int partition, Position start) {
    this.delivery = delivery;
    this.readers = readers;
    this.topic = topic;
    backlog = delivery.backlog();
    unlocksPartition = delivery.group().unlocks(partition);
    noticesPartition = delivery.group().notices(partition);
    statePartition = delivery.group().state(partition);
    position = start;
    lane = new Lane(partition, start);

    // A window early, to learn the ids that were paid before.
    readers.member().seek(unlocksPartition, Math.max(0, start.unlocks() - delivery.repeatWindow()));
    unlocks = new Feed(() -> readers.end(unlocksPartition));
    if (start.notices() == Position.UNREAD) {
      notices = null;
    } else {
      readers.follower().seek(noticesPartition, start.notices());
      notices = new Feed(() -> readers.end(noticesPartition));
    }
    var recent = new RecentIds(delivery.repeatWindow());
    inbox =
        new Inbox(start, unlocks, notices, delivery.decoder(), delivery.recipient()::wants, recent);
  }

  /** Takes over what the partition's last consumer left. */
  void restore(Resumption resumption, List<Request> requests) {
    resumption.superseded().forEach(held -> unsaved.put(held.key(), null));
    var parcels = new ArrayList<Parcel>();
    resumption.held().forEach(held -> parcels.add(Parcel.of(held)));
    // In one step, or a parcel that is to be skipped could be handled first.
    synchronized (backlog) {
      backlog.add(lane, parcels);
      requests.forEach(this::apply);
    }
  }

  Lane lane() {
    return lane;
  }

  /** Whether its first commit, which shows that it has the right to, is still to come. */
  boolean isNew() {
    return saved == null;
  }

  /** Fetches only what there is room for. */
  void steer() {
    boolean full = backlog.bytes(lane) >= delivery.holdBytes();
    boolean wantsMore = backlog.wantsMore(lane);
    warned &= full;
    if (full && !warned && backlog.isBlocked(lane)) {
      warned = true;
      delivery
          .warnings()
          .warn(
              "%s waits: %,d bytes of it are parked or failing. Mend the cause, and send them again."
                  .formatted(unlocksPartition, delivery.holdBytes()),
              null);
    }
    boolean room = !isNew() && !full && wantsMore;
    Readers.fetchIf(room && inbox.wantsMore(unlocks), readers.member(), unlocksPartition);
    if (notices != null) {
      Readers.fetchIf(room && inbox.wantsMore(notices), readers.follower(), noticesPartition);
    }
  }

  void accept(ConsumerRecords<byte[], byte[]> records) {
    unlocks.add(records.records(unlocksPartition));
    if (notices != null) {
      notices.add(records.records(noticesPartition));
    }
    for (ConsumerRecord<byte[], byte[]> record : records.records(statePartition)) {
      Entry.Key key = EntryFormat.key(record.key());
      if (key.kind() == Entry.Kind.REQUEST && record.value() != null) {
        apply((Request) EntryFormat.value(key, record.value()));
      }
    }
  }

  private void apply(Request request) {
    backlog.apply(lane, request);
    unsaved.put(request.key(), null);
  }

  /** Passes on what has been fetched. */
  void release() {
    unlocks.fetchedUpTo(readers.member().position(unlocksPartition));
    if (notices != null) {
      notices.fetchedUpTo(readers.follower().position(noticesPartition));
    }
    backlog.add(lane, inbox.release());
  }

  /** Adds what a commit must write, if anything. It adds the same again until {@link #saved}. */
  void checkpoint(
      List<ProducerRecord<byte[], byte[]>> records,
      Map<TopicPartition, OffsetAndMetadata> offsets) {
    position = backlog.checkpoint(lane, inbox.position(), unsaved);
    if (unsaved.isEmpty() && position.equals(saved)) {
      return;
    }
    var bookmark = new Entry.Bookmark(topic, position);
    unsaved.put(bookmark.key(), bookmark);
    unsaved.forEach((key, entry) -> records.add(EntryFormat.record(statePartition, key, entry)));
    offsets.put(unlocksPartition, new OffsetAndMetadata(position.unlocks(), Resumption.BOOKMARKED));
  }

  void saved() {
    unsaved.clear();
    saved = position;
  }

  /** Whether all that has been published is handled or parked. */
  boolean isCaughtUp() {
    return !isNew()
        && inbox.isEmpty()
        && Readers.isAtEnd(readers.member(), unlocksPartition)
        && (notices == null || Readers.isAtEnd(readers.follower(), noticesPartition))
        && backlog.isIdle(lane);
  }
}
