package dev.laurel.admin;

import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.achievement.StateBinding;
import dev.laurel.engine.catalog.StateLayout;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.command.Amended;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.NoticeSerde;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.SerializationException;

/** Finds out which revokes took nothing: those for which no {@code revoked} notice was sent. */
record Revokes(Map<String, Object> cluster, Offsets offsets, Commander commander) {
  // A command is stamped by a broker, and a notice by an instance.
  private static final Duration CLOCK_MARGIN = Duration.ofMinutes(1);

  private record Revoke(String cause, Amendment amendment) {}

  /** Call it once the receipt's commands are in force, and what they caused can be read. */
  List<Amended> notHeld(Receipt receipt) {
    Commands commands = commander.read();
    StateLayout layout = commands.deploy().layout();
    List<Command.Amend> stored = commandsOf(receipt, commands);
    var unanswered = new LinkedHashMap<Revoke, Amended>();
    for (Command.Amend command : stored) {
      for (Amendment one : command.amendments()) {
        unanswered.put(
            revoke(Notice.causedBy(command.sequence()), one, layout), Amended.of(command, one));
      }
    }
    readNotices(
        commander.storedAt(stored.get(0).sequence()) - CLOCK_MARGIN.toMillis(),
        notice -> {
          String owner = Objects.requireNonNullElse(notice.owner(), "");
          var taken =
              Amendment.revoke(
                  notice.player(), owner, notice.achievement(), notice.tier(), notice.scope());
          unanswered.remove(revoke(String.valueOf(notice.event()), taken, layout));
        });
    return List.copyOf(unanswered.values());
  }

  /** Others' commands may lie between those of one request. */
  private static List<Command.Amend> commandsOf(Receipt receipt, Commands commands) {
    var last = (Command.Amend) commands.all().get(receipt.command());
    var found = new ArrayList<Command.Amend>();
    for (int at = last.sequence(), left = receipt.count(); left > 0 && at > 0; at--) {
      if (commands.all().get(at) instanceof Command.Amend part
          && part.amendments().get(0).kind() == Amendment.Kind.REVOKE
          && part.by().who().equals(last.by().who())
          && part.by().reason().equals(last.by().reason())) {
        found.add(0, part);
        left -= part.amendments().size();
      }
    }
    return found;
  }

  /** Without what a revoke and its notice may differ in. */
  private static Revoke revoke(String cause, Amendment one, StateLayout layout) {
    StateBinding binding = layout.bindings().get(one.achievement());
    return new Revoke(
        cause,
        Amendment.revoke(
            one.owner().isEmpty() ? one.player() : "",
            one.owner(),
            one.achievement(),
            one.tier(),
            binding != null && binding.repeat() == Repeat.EACH ? one.scope() : List.of()));
  }

  private void readNotices(long since, Consumer<Notice> revoked) {
    var serde = new NoticeSerde();
    String topic = offsets.topics().notices();
    try (var reader = new LogReader(cluster, topic)) {
      offsets
          .firstSince(topic, since)
          .forEach(
              (partition, from) ->
                  reader.readFrom(
                      partition,
                      from,
                      record -> {
                        try {
                          var notice =
                              serde.decode(record.value() == null ? new byte[0] : record.value());
                          if (notice.getKind() == NoticeKind.REVOKED) {
                            revoked.accept(AvroForms.fromAvro(notice));
                          }
                        } catch (SerializationException foreign) {
                          // It is no notice.
                        }
                      }));
    }
  }
}
