package dev.laurel.rewards;

import static java.util.stream.Collectors.partitioningBy;

import java.util.List;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Where a group goes on in a partition. Its bookmark decides, because Kafka forgets the offsets of
 * a group that stays away, unless someone has set the offset by hand.
 *
 * @param held what lies before the position and is not yet handled
 * @param superseded what was held, and will now be read again
 */
record Resumption(Position position, List<Entry.Held> held, List<Entry.Held> superseded) {
  /** Marks the offsets that were committed together with a bookmark. */
  static final String BOOKMARKED = "laurel-rewards/1";

  /**
   * @param topic the id of the unlocks topic
   * @param end the end of its partition
   */
  static Resumption of(
      Group group, SavedState saved, @Nullable OffsetAndMetadata offset, Uuid topic, long end) {
    Entry.Bookmark bookmark = saved.bookmark();
    List<Entry.Held> held = saved.all(Entry.Held.class);
    if (offset != null && !BOOKMARKED.equals(offset.metadata())) {
      return byHand(bookmark, held, Math.min(offset.offset(), end), topic);
    }
    if (bookmark == null && offset != null) {
      throw refusal(group, group.stateTopic() + " has been deleted, with all that was parked");
    }
    if (bookmark != null
        && (!bookmark.topic().equals(topic) || bookmark.position().unlocks() > end)) {
      throw refusal(group, group.topics().unlocks() + " has been replaced or cut short");
    }
    return new Resumption(bookmark == null ? Position.START : bookmark.position(), held, List.of());
  }

  private static Resumption byHand(
      Entry.@Nullable Bookmark bookmark, List<Entry.Held> held, long offset, Uuid topic) {
    Position before = bookmark == null ? Position.START : bookmark.position();
    boolean sameTopics = bookmark != null && bookmark.topic().equals(topic);
    Position position =
        sameTopics
            ? new Position(offset, before.notices(), before.time(), before.parcels())
            : new Position(
                offset,
                Position.UNREAD,
                offset == 0 ? 0 : System.currentTimeMillis(),
                before.parcels());
    var parts =
        held.stream()
            .collect(
                partitioningBy(
                    one ->
                        sameTopics && !one.message().notice() && one.message().offset() >= offset));
    return new Resumption(
        position, parts.getOrDefault(false, List.of()), parts.getOrDefault(true, List.of()));
  }

  private static StopException refusal(Group group, String what) {
    return new StopException(
        ("%s, so the group `%s` cannot tell what it has paid. Choose where it goes on with"
                + " `kafka-consumer-groups --reset-offsets`, or use a new group to read everything.")
            .formatted(what, group.name()));
  }
}
