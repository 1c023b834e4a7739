package dev.laurel.topology.task;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.kafka.ReversalLog;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.Reversals;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.wire.AnnouncedErases;
import dev.laurel.schemas.wire.EraseHeader;
import dev.laurel.topology.setup.PlainProducer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes the records that announce erases on the reversals topic. */
public final class EraseAnnouncements {
  private EraseAnnouncements() {}

  /** One for each player whom the command erases. */
  static List<Reversal> of(Command command, Topics topics) {
    if (!(command instanceof Command.Amend amend)) {
      return List.of();
    }
    var time = Instant.ofEpochMilli(amend.by().when());
    return amend.amendments().stream()
        .filter(amendment -> amendment.kind() == Amendment.Kind.ERASE)
        .map(Amendment::player)
        .distinct()
        .map(player -> Reversals.erase(topics.game(), player, time, amend.sequence()))
        .toList();
  }

  /**
   * For an instance's start: announces the erases that the topic lacks. Those of release 0.1.0 meet
   * no task again, and after a recovery readers must know of an erase before the fold has published
   * that player's earlier unlocks anew.
   */
  public static void catchUp(Map<String, Object> cluster, Topics topics, Commands commands) {
    if (commands.erases().isEmpty()) {
      return;
    }
    AnnouncedErases announced = ReversalLog.erases(cluster, topics);
    var serde = new ReversalSerde(commands.encodings().outgoing(Reversal.getClassSchema()));
    var bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(PlainProducer.settings(cluster), bytes, bytes)) {
      var appender = new Appender(producer, topics.reversals());
      for (Command command : commands.all()) {
        for (Reversal erase : of(command, topics)) {
          if (announced.erasedAt(erase.getPlayer()) < erase.getCommand()) {
            appender.append(
                Topics.partition(erase.getPlayer(), commands.deploy().partitions()),
                Topics.key(erase.getPlayer()),
                serde.encode(erase),
                EraseHeader.announcing(erase.getCommand()));
          }
        }
      }
      appender.confirm();
    }
  }
}
