package dev.laurel.topology;

import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.send.Import;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Ends the imports whose senders have gone, so that what they did send counts. For one thread. */
public final class SilentImports {
  private final Predicate<Command> append;
  private final Consumer<String> remarks;

  /** By the sequence number of a sender's latest command, when this instance first saw it. */
  private final Map<Integer, Long> heardAt = new HashMap<>();

  /** {@code append} says whether the command won its sequence number. */
  public SilentImports(Predicate<Command> append, Consumer<String> remarks) {
    this.append = append;
    this.remarks = remarks;
  }

  /** Ends at most one. It loses to a sender that speaks meanwhile. The tasks write the pointers. */
  public void check(Commands commands, long nanoTime) {
    List<Commands.OpenImport> open = commands.openImports();
    heardAt.keySet().retainAll(open.stream().map(Commands.OpenImport::lastHeard).toList());
    for (Commands.OpenImport unfinished : open) {
      long since = heardAt.computeIfAbsent(unfinished.lastHeard(), unused -> nanoTime);
      if (nanoTime - since >= Import.LONGEST_SILENCE.toNanos()) {
        if (append.test(commands.nextEnd(unfinished.importId()))) {
          remarks.accept(
              "Import %d has been silent for %d minutes, so it is ended with the events that it has."
                  .formatted(unfinished.importId(), Import.LONGEST_SILENCE.toMinutes()));
        }
        return;
      }
    }
  }
}
