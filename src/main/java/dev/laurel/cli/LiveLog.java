package dev.laurel.cli;

import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.history.format.row.Rows;
import dev.laurel.history.log.CommandLog;
import dev.laurel.history.log.Commands;
import dev.laurel.history.log.LoggedEvents;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;

/** What a cluster holds of one game. It needs no running instance. */
record LiveLog(Map<String, Object> cluster, Topics topics, Commands commands) {
  static LiveLog of(Map<String, Object> cluster, Topics topics) {
    try (var log = new CommandLog(cluster, topics)) {
      Commands commands = log.read();
      if (commands.isEmpty()) {
        throw Failure.failed(
            topics.commands() + " holds no catalog yet. Wait until `laurel run` prints `ready`.");
      }
      return new LiveLog(cluster, topics, commands);
    }
  }

  /** The catalog in force. */
  List<CatalogFile> catalog() {
    return commands.deploy().files();
  }

  LoggedEvents events(Terminal terminal) {
    var events = new LoggedEvents(cluster, topics, commands.deploy().partitions());
    if (events.deleted() > 0) {
      terminal.say(
          "%s has lost its first %s, so what is left may not give the unlocks that were paid."
              .formatted(topics.events(), SummaryText.count(events.deleted(), "record")));
    }
    return events;
  }

  static Rows shownOn(Progress bar, LoggedEvents events) {
    return events.watchedBy(rows -> bar.stepTo(events.position()));
  }
}
