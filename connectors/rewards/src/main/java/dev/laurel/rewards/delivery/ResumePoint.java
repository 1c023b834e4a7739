package dev.laurel.rewards.delivery;

import static java.util.stream.Collectors.partitioningBy;

import dev.laurel.rewards.kafka.RewardGroup;
import java.util.List;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Where a group resumes in a partition. The checkpoint in the state topic decides, because Kafka
 * deletes the offsets of an idle group. Only an offset that was set by hand overrides it.
 *
 * @param unhandled the unhandled messages before the position
 * @param superseded the stored messages that will now be read again from the topic
 */
record ResumePoint(
    GroupPosition position,
    List<StateRecord.Unhandled> unhandled,
    List<StateRecord.Unhandled> superseded) {
  /** Marks the offsets that were committed together with a checkpoint. */
  static final String CHECKPOINTED = "laurel-rewards/1";

  /**
   * @param topic the id of the unlocks topic
   * @param end the end of its partition
   */
  static ResumePoint of(
      RewardGroup group,
      GroupState saved,
      @Nullable OffsetAndMetadata offset,
      Uuid topic,
      long end) {
    StateRecord.GroupCheckpoint checkpoint = saved.checkpoint();
    List<StateRecord.Unhandled> unhandled = saved.all(StateRecord.Unhandled.class);
    if (offset != null && !CHECKPOINTED.equals(offset.metadata())) {
      return byHand(checkpoint, unhandled, Math.min(offset.offset(), end), topic);
    }
    if (checkpoint == null && offset != null) {
      throw refusal(group, group.stateTopic() + " has been deleted, with all that was parked");
    }
    if (checkpoint != null
        && (!checkpoint.topic().equals(topic) || checkpoint.position().unlocks() > end)) {
      throw refusal(group, group.topics().unlocks() + " has been replaced or cut short");
    }
    return new ResumePoint(
        checkpoint == null ? GroupPosition.START : checkpoint.position(), unhandled, List.of());
  }

  private static ResumePoint byHand(
      StateRecord.@Nullable GroupCheckpoint checkpoint,
      List<StateRecord.Unhandled> unhandled,
      long offset,
      Uuid topic) {
    GroupPosition before = checkpoint == null ? GroupPosition.START : checkpoint.position();
    boolean sameTopics = checkpoint != null && checkpoint.topic().equals(topic);
    // An unlock that is paid again must be taken back again, and no offset says where that is.
    long reversals = sameTopics && offset >= before.unlocks() ? before.reversals() : 0;
    GroupPosition position =
        sameTopics
            ? new GroupPosition(
                offset, before.notices(), reversals, before.time(), before.messages())
            : new GroupPosition(
                offset,
                GroupPosition.UNREAD,
                reversals,
                offset == 0 ? 0 : System.currentTimeMillis(),
                before.messages());
    var parts =
        unhandled.stream()
            .collect(partitioningBy(one -> sameTopics && isReadAgain(one.message(), position)));
    return new ResumePoint(
        position, parts.getOrDefault(false, List.of()), parts.getOrDefault(true, List.of()));
  }

  private static boolean isReadAgain(RawMessage message, GroupPosition from) {
    return switch (message.topic()) {
      case UNLOCKS -> message.offset() >= from.unlocks();
      case REVERSALS -> message.offset() >= from.reversals();
      case NOTICES -> false;
    };
  }

  private static GroupStateException refusal(RewardGroup group, String what) {
    return new GroupStateException(
        ("%s, so the group `%s` cannot tell what it has paid. Choose where it goes on with"
                + " `kafka-consumer-groups --reset-offsets`, or use a new group to read everything.")
            .formatted(what, group.name()));
  }
}
