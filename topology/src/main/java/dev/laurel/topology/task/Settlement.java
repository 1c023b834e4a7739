package dev.laurel.topology.task;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.grammar.EventTypes;
import dev.laurel.engine.index.Listeners;
import dev.laurel.log.wire.ContributionsTopic;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.internals.OffsetNotes;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * How far one partition of the ordered stage has come. It is committed as the metadata of the
 * task's offset, so that anyone who can see the group's lag can wait for a race.
 *
 * @param before every contribution, timer and import with an earlier race time has given its
 *     results
 * @param rounds how often, at most, one event's consequences pass through the ordered stage
 */
public record Settlement(long before, int rounds) {
  private static final String BEFORE = "laurel.settled";
  private static final String ROUNDS = "laurel.rounds";

  /** The topic whose offsets carry it. It is idle until a catalog has an ordered achievement. */
  public static String topic(Topics topics) {
    return ContributionsTopic.topic(topics);
  }

  public static Optional<Settlement> in(OffsetAndMetadata committed) {
    var notes = OffsetNotes.in(committed);
    Long before = notes.apply(BEFORE);
    Long rounds = notes.apply(ROUNDS);
    return before == null || rounds == null
        ? Optional.empty()
        : Optional.of(new Settlement(before, rounds.intValue()));
  }

  static Settlement after(long waitsFor, long settle, int rounds) {
    return new Settlement(waitsFor == Long.MIN_VALUE ? waitsFor : waitsFor - settle - 1, rounds);
  }

  /** An unlock never comes back to an achievement that led to it. */
  static int rounds(Catalog catalog) {
    Listeners listeners = Objects.requireNonNull(catalog.listeners(EventTypes.UNLOCK));
    return 1
        + (int)
            IntStream.range(0, listeners.size())
                .mapToObj(position -> listeners.get(position).achievement())
                .filter(Achievement::ordered)
                .mapToInt(Achievement::number)
                .distinct()
                .count();
  }

  void commitWith(ProcessingContext context) {
    OffsetNotes.put(context, BEFORE, before);
    OffsetNotes.put(context, ROUNDS, rounds);
  }
}
