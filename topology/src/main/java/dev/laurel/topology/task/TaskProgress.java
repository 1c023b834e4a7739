package dev.laurel.topology.task;

import dev.laurel.topology.internals.OffsetNotes;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * How far one partition has come with the commands. It is committed as the metadata of its offset
 * in the events topic, so anyone who can see the group's lag can wait for a deploy.
 *
 * @param command the last that has taken effect, or -1
 * @param backfills how many are unfinished
 * @param refoldedTo the offset that the oldest of them has reached; it ends at the committed one
 * @param ordered whether its catalog has an ordered achievement, without which nothing settles
 */
public record TaskProgress(int command, int backfills, long refoldedTo, boolean ordered) {
  private static final String COMMAND = "laurel.command";
  private static final String BACKFILLS = "laurel.backfills";
  private static final String REFOLDED = "laurel.refolded";
  private static final String ORDERED = "laurel.ordered";

  public static Optional<TaskProgress> in(OffsetAndMetadata committed) {
    var notes = OffsetNotes.in(committed);
    Long command = notes.apply(COMMAND);
    Long backfills = notes.apply(BACKFILLS);
    Long refolded = notes.apply(REFOLDED);
    return command == null || backfills == null || refolded == null
        ? Optional.empty()
        : Optional.of(
            new TaskProgress(
                command.intValue(),
                backfills.intValue(),
                refolded,
                Objects.equals(notes.apply(ORDERED), 1L)));
  }

  void commitWith(ProcessingContext context) {
    OffsetNotes.put(context, COMMAND, command);
    OffsetNotes.put(context, BACKFILLS, backfills);
    OffsetNotes.put(context, REFOLDED, refoldedTo);
    OffsetNotes.put(context, ORDERED, ordered ? 1 : 0);
  }
}
