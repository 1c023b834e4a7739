package dev.laurel.rewards;

import static dev.laurel.rewards.kafka.KafkaClients.await;

import dev.laurel.rewards.delivery.FailureHistory;
import dev.laurel.rewards.delivery.GroupState;
import dev.laurel.rewards.delivery.GroupStateException;
import dev.laurel.rewards.delivery.MessageDecoder;
import dev.laurel.rewards.delivery.RawMessage;
import dev.laurel.rewards.delivery.StateRecord;
import dev.laurel.rewards.delivery.StateRecordFormat;
import dev.laurel.rewards.kafka.KafkaClients;
import dev.laurel.rewards.kafka.RewardGroup;
import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;

/**
 * Lists, resends and skips a group's parked unlocks and notices, from any process. No consumer need
 * be running: a request waits in Kafka for the next one.
 */
public final class Parking {
  private final RewardGroup group;
  private final KafkaClients clients;

  Parking(RewardGroup group, KafkaClients clients) {
    this.group = group;
    this.clients = clients;
  }

  /** Addresses a group of a game. It connects only for the length of each call. */
  public static Parking of(String game, String group, Map<String, ?> kafkaSettings) {
    return new Parking(
        new RewardGroup(new Topics(game), group), new KafkaClients(Map.copyOf(kafkaSettings)));
  }

  /** The names of the groups that have consumed a game's unlocks, sorted. */
  public static List<String> groups(String game, Map<String, ?> kafkaSettings) {
    var topics = new Topics(game);
    try (Admin admin = new KafkaClients(Map.copyOf(kafkaSettings)).admin()) {
      return await(admin.listTopics().names()).stream()
          .flatMap(topic -> RewardGroup.of(topics, topic).stream())
          .map(RewardGroup::name)
          .sorted()
          .toList();
    }
  }

  /** Returns what is parked, oldest failure first. A player has at most one entry. */
  public List<Parked> list() {
    var parked = new ArrayList<Parked>();
    var decoder = new MessageDecoder(clients.given());
    try {
      GroupState.readAll(clients, group)
          .forEach((partition, saved) -> parked.addAll(parkedIn(partition, saved, decoder)));
    } catch (GroupStateException unusable) {
      throw new StopException(String.valueOf(unusable.getMessage()));
    }
    parked.sort(Comparator.comparing(Parked::since).thenComparing(Parked::player));
    return parked;
  }

  /** Has each one retried now, with its count of attempts reset. Its player's later ones follow. */
  public void resend(Collection<Parked> parked) {
    request(parked, false);
  }

  /** Gives up on it for good, unpaid, so that the player's later ones can go on. */
  public void skip(Parked parked) {
    request(List.of(parked), true);
  }

  private void request(Collection<Parked> parked, boolean skip) {
    try (Producer<byte[], byte[]> producer = clients.producer(null)) {
      var sending = new ArrayList<Future<?>>();
      for (Parked one : parked) {
        if (!one.group().equals(group.name())) {
          throw new IllegalArgumentException(
              "That was parked by `%s`, not `%s`.".formatted(one.group(), group.name()));
        }
        var request = new StateRecord.Request(one.number(), one.player(), skip);
        sending.add(
            producer.send(
                StateRecordFormat.record(group.state(one.partition()), request.key(), request)));
      }
      sending.forEach(KafkaClients::await);
    }
  }

  private List<Parked> parkedIn(
      TopicPartition partition, GroupState saved, MessageDecoder decoder) {
    List<StateRecord.Unhandled> all = saved.all(StateRecord.Unhandled.class);
    var counts = new HashMap<String, Integer>();
    all.forEach(unhandled -> counts.merge(unhandled.message().player(), 1, Integer::sum));
    var parked = new ArrayList<Parked>();
    for (StateRecord.Unhandled unhandled : all) {
      FailureHistory history = unhandled.history();
      if (history != null && history.parked()) {
        RawMessage message = unhandled.message();
        Object content = decoder.decodeIfReadable(message.topic(), message.value());
        parked.add(
            new Parked(
                group.name(),
                message.player(),
                content instanceof Unlock unlock ? unlock : null,
                content instanceof Notice notice ? notice : null,
                content instanceof Reversal reversal ? reversal : null,
                partition.partition(),
                message.offset(),
                unhandled.number(),
                history.attempts(),
                history.since(),
                history.reason(),
                counts.getOrDefault(message.player(), 1) - 1));
      }
    }
    return parked;
  }
}
