package dev.laurel.topology.setup;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.stored.Stored;
import dev.laurel.log.interpreter.EventsPartition;
import dev.laurel.log.wire.BackfillStop;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The ids of the topics that a game's state was built from. A copy of one has its name and records,
 * but neither its id nor its offsets; and Kafka Streams would take an empty changelog for a game
 * with no players.
 *
 * @param version 1 if release 0.1.0 wrote it; see {@code Upgrade}
 * @param topicIds by name
 * @param firstReceipts of each events partition, by which a copy shows that it is a true one
 * @param recoveredTo the last command that there was at the latest {@code Recovery}, or -1
 * @param backfillStops those that the log had then
 */
public record Provenance(
    @Stored("version") int version,
    @Stored("topicIds") Map<String, String> topicIds,
    @Stored("firstReceipts") List<Long> firstReceipts,
    @Stored("recoveredTo") int recoveredTo,
    @Stored(value = "backfillStops", optional = true) List<BackfillStop> backfillStops) {
  private static final int VERSION = 2;

  public Provenance {
    backfillStops = Objects.requireNonNullElse(backfillStops, List.of());
  }

  public static KeyedRecords<Provenance> notes(Map<String, Object> cluster, Topics topics) {
    return new KeyedRecords<>(cluster, topics, "laurel.topics", Provenance.class);
  }

  /** Of the topics as they are now. Each events partition must have a record. */
  static Provenance of(TopicSetup setup, int recoveredTo, List<BackfillStop> stops) {
    return new Provenance(VERSION, setup.ids(), setup.firstReceipts(), recoveredTo, stops);
  }

  /** Throws a {@link LaurelException} unless the cluster still has these topics. */
  public void require(TopicSetup setup) {
    Map<String, String> present = setup.ids();
    topicIds.forEach(
        (topic, id) -> {
          if (!id.equals(present.get(topic))) {
            String found =
                present.containsKey(topic) ? "is a copy, or was made anew" : "has been deleted";
            throw LaurelException.failed(
                "%s %s, so going on could lose unlocks or pay them twice. %s"
                    .formatted(topic, found, EventsPartition.WAYS_OUT));
          }
        });
  }
}
