package dev.laurel.admin;

import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.topology.task.TaskProgress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How far a command has come.
 *
 * @param inForce whether every partition has applied it
 * @param backfill null unless one is due or under way, whichever deploy began it
 */
public record Rollout(boolean inForce, Status.@Nullable Backfill backfill) {
  private static final TaskProgress NOT_BEGUN = new TaskProgress(-1, 0, 0, false);

  static Rollout of(Commands commands, int command, Offsets offsets) {
    Map<TopicPartition, OffsetAndMetadata> committed = offsets.committed();
    int refold = latestRefold(commands).map(Command::sequence).orElse(-1);
    boolean inForce = true;
    int unfinished = 0;
    long done = 0;
    long total = 0;
    for (int partition = 0; partition < commands.deploy().partitions(); partition++) {
      OffsetAndMetadata at =
          committed.get(new TopicPartition(offsets.topics().events(), partition));
      TaskProgress task = Optional.ofNullable(at).flatMap(TaskProgress::in).orElse(NOT_BEGUN);
      long length = at == null ? 0 : at.offset();
      boolean finished = task.command() >= refold && task.backfills() == 0;
      inForce &= task.command() >= command;
      unfinished += finished ? 0 : 1;
      done += finished ? length : Math.min(length, task.refoldedTo());
      total += length;
    }
    return new Rollout(
        inForce,
        unfinished == 0
            ? null
            : new Status.Backfill(latestToRefold(commands), unfinished, done, total));
  }

  /** A correction or a take-back refolds too, though only its players. */
  private static int latestToRefold(Commands commands) {
    return sinceLatestRefold(commands)
        .filter(
            command ->
                command.sequence() == commands.latestCorrection()
                    || (command instanceof Command.Deploy deploy && deploy.layout().refoldsAny())
                    || command.takeBack())
        .mapToInt(Command::sequence)
        .max()
        .orElse(0);
  }

  /** The latest deploy that refolds, and the commands after it. */
  static Stream<Command> sinceLatestRefold(Commands commands) {
    return commands.all().stream().skip(latestRefold(commands).map(Command::sequence).orElse(0));
  }

  private static Optional<Command.Deploy> latestRefold(Commands commands) {
    List<Command.Deploy> deploys = commands.deploys();
    return IntStream.iterate(deploys.size() - 1, at -> at > 0, at -> at - 1)
        .mapToObj(deploys::get)
        .filter(deploy -> deploy.layout().refoldsAny())
        .findFirst();
  }

  public boolean finished() {
    return inForce && backfill == null;
  }
}
