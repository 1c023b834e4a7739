package dev.laurel.rewards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Unlock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Turns one partition's records into parcels. It drops repeated ids, and merges the notices topic
 * into the unlocks topic: roughly by the time of publishing, and then by each player's sequence.
 */
final class Inbox {
  private static final long ENOUGH_BYTES = 1 << 20;
  private static final int LONGEST_PLAYER = 1024;

  private record Read(Message message, long time, @Nullable Object content) {}

  private final Feed unlocks;
  private final @Nullable Feed notices;
  private final Decoder decoder;
  private final Predicate<Notice> wanted;
  private final RecentIds recent;
  private Position position;

  /** Unlocks before the start only refresh the memory of ids. */
  Inbox(
      Position start,
      Feed unlocks,
      @Nullable Feed notices,
      Decoder decoder,
      Predicate<Notice> wanted,
      RecentIds recent) {
    this.position = start;
    this.unlocks = unlocks;
    this.notices = notices;
    this.decoder = decoder;
    this.wanted = wanted;
    this.recent = recent;
  }

  /** A feed that is ahead of the other waits for it. */
  boolean wantsMore(Feed feed) {
    return feed.bytes() < ENOUGH_BYTES
        || (notices != null && feed.complete() <= Math.min(unlocks.complete(), notices.complete()));
  }

  boolean isEmpty() {
    return unlocks.bytes() == 0 && (notices == null || notices.bytes() == 0);
  }

  /** Just after all that has been released. */
  Position position() {
    return new Position(
        Math.max(position.unlocks(), unlocks.next()),
        notices == null ? Position.UNREAD : Math.max(position.notices(), notices.next()),
        position.time(),
        position.parcels());
  }

  /** The parcels before which nothing more can come. If a serde throws, nothing has changed. */
  List<Parcel> release() {
    long time = Long.MAX_VALUE;
    if (notices != null) {
      long newest = Math.max(unlocks.newest(), notices.newest());
      time = Math.min(unlocks.completeUpTo(newest), notices.completeUpTo(newest));
    }
    List<Read> unlocked = read(unlocks.upTo(time), false);
    List<Read> noticed = notices == null ? List.of() : read(notices.upTo(time), true);
    unlocks.drop(unlocked.size());
    if (notices != null) {
      notices.drop(noticed.size());
    }
    var parcels = new ArrayList<Parcel>(unlocked.size());
    for (Read read : noticed.isEmpty() ? unlocked : merge(unlocked, noticed)) {
      if (isNews(read)) {
        position = after(read);
        parcels.add(new Parcel(position.parcels(), read.message(), position, read.content()));
      }
    }
    return parcels;
  }

  private List<Read> read(List<ConsumerRecord<byte[], byte[]>> records, boolean notice) {
    var all = new ArrayList<Read>(records.size());
    for (ConsumerRecord<byte[], byte[]> record : records) {
      byte[] value = requireNonNullElse(record.value(), new byte[0]);
      Object content = decoder.decodeIfReadable(notice, value);
      var message = new Message(notice, record.offset(), player(content, record.key()), value);
      all.add(new Read(message, record.timestamp(), content));
    }
    return all;
  }

  private static String player(@Nullable Object content, byte @Nullable [] key) {
    String player =
        content instanceof Unlock unlock
            ? unlock.getPlayer()
            : content instanceof Notice notice
                ? notice.getPlayer()
                : key == null ? "" : new String(key, UTF_8);
    return player.length() > LONGEST_PLAYER ? player.substring(0, LONGEST_PLAYER) : player;
  }

  /** Keeps each topic's order. Before a notice go the unlocks up to its player's last earlier. */
  private static List<Read> merge(List<Read> unlocked, List<Read> noticed) {
    Map<String, ArrayDeque<Integer>> places = new HashMap<>();
    for (int i = 0; i < unlocked.size(); i++) {
      places.computeIfAbsent(unlocked.get(i).message().player(), p -> new ArrayDeque<>()).add(i);
    }
    var merged = new ArrayList<Read>();
    int next = 0;
    for (Read notice : noticed) {
      ArrayDeque<Integer> own = places.get(notice.message().player());
      while (own != null && !own.isEmpty() && isEarlier(unlocked.get(own.element()), notice)) {
        for (int last = own.remove(); next <= last; next++) {
          merged.add(unlocked.get(next));
        }
      }
      merged.add(notice);
    }
    merged.addAll(unlocked.subList(next, unlocked.size()));
    return merged;
  }

  private static boolean isEarlier(Read unlocked, Read noticed) {
    if (unlocked.content() instanceof Unlock unlock && noticed.content() instanceof Notice notice) {
      return unlock.getSequence() < notice.getSequence();
    }
    return unlocked.time() <= noticed.time();
  }

  private boolean isNews(Read read) {
    long offset = read.message().offset();
    if (read.message().notice()) {
      return offset >= position.notices()
          && (!(read.content() instanceof Notice notice) || wanted.test(notice));
    }
    boolean repeats = false;
    if (read.content() instanceof Unlock unlock) {
      repeats = recent.repeats(unlock.getId(), offset);
      recent.add(unlock.getId(), offset);
    }
    return offset >= position.unlocks() && !repeats;
  }

  private Position after(Read read) {
    long next = read.message().offset() + 1;
    long number = position.parcels() + 1;
    return read.message().notice()
        ? new Position(position.unlocks(), next, position.time(), number)
        : new Position(next, position.notices(), read.time(), number);
  }
}
