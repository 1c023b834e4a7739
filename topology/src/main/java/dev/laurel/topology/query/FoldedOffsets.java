package dev.laurel.topology.query;

import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far the cluster says that a player task has committed, which a standby cannot know. */
record FoldedOffsets(Admin admin, Topics topics) {
  private static final int PATIENCE_MILLIS = 1_000;

  /** The first offset that has not been folded; nothing if the cluster does not say at once. */
  OptionalLong of(int partition) throws InterruptedException {
    var events = new TopicPartition(topics.events(), partition);
    var spec = new ListConsumerGroupOffsetsSpec().topicPartitions(List.of(events));
    // Stable, so that a commit which is half through is not missed.
    var options =
        new ListConsumerGroupOffsetsOptions().requireStable(true).timeoutMs(PATIENCE_MILLIS);
    try {
      OffsetAndMetadata folded =
          admin
              .listConsumerGroupOffsets(Map.of(InternalNames.group(topics.game()), spec), options)
              .partitionsToOffsetAndMetadata()
              .get()
              .get(events);
      return folded == null ? OptionalLong.empty() : OptionalLong.of(folded.offset());
    } catch (ExecutionException unanswered) {
      return OptionalLong.empty();
    }
  }
}
