package dev.laurel.offline.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.formats.row.Row;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.schemas.Topics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the events that a topic export passed over as void or banned, and that count again. Only
 * the topic knows which those are, so it is read for the players of every unvoid and unban.
 */
final class MissedEvents {
  private final List<Command.Correct> restores;
  // By player, the offsets in the log of what the topic has.
  private final Map<String, Set<Long>> exported = new HashMap<>();
  // By partition. The topic's own retention may have deleted what was exported before this.
  private final Map<Integer, Long> knownFrom = new HashMap<>();

  MissedEvents(Commands commands, ExportTopic topic) {
    restores = restores(commands);
    restores.forEach(one -> one.players().forEach(player -> exported.put(player, new HashSet<>())));
    int partitions = commands.deploy().partitions();
    exported.keySet().stream()
        .map(player -> Topics.partition(player, partitions))
        .distinct()
        .forEach(partition -> knownFrom.put(partition, topic.read(partition, this::note)));
  }

  private static List<Command.Correct> restores(Commands commands) {
    return commands.all().stream()
        .filter(Command.Correct.class::isInstance)
        .map(Command.Correct.class::cast)
        .filter(one -> !one.kind().removesEvents())
        .toList();
  }

  private void note(byte[] key, long origin) {
    Set<Long> offsets = exported.get(new String(key, UTF_8));
    if (offsets != null) {
      offsets.add(origin);
    }
  }

  /** For an event that counts, and lies before the export's position. */
  boolean has(Row.Good row, int partition) {
    Set<Long> offsets = exported.get(row.event().player());
    return offsets != null
        && row.line() >= knownFrom.getOrDefault(partition, Long.MAX_VALUE)
        && !offsets.contains(row.line());
  }

  /** Whether these later commands restore more. */
  boolean isOutdatedBy(Commands later) {
    return restores(later).size() > restores.size();
  }
}
