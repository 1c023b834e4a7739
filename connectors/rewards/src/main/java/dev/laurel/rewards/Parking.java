package dev.laurel.rewards;

import static dev.laurel.rewards.KafkaClients.await;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * What a group has parked. It works from any process, and no consumer need be running: a request
 * waits in Kafka for the next one.
 */
public final class Parking {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

  private final Group group;
  private final KafkaClients clients;

  Parking(Group group, KafkaClients clients) {
    this.group = group;
    this.clients = clients;
  }

  public static Parking of(String game, String group, Map<String, ?> kafkaSettings) {
    return new Parking(
        new Group(new Topics(game), group), new KafkaClients(Map.copyOf(kafkaSettings)));
  }

  /** The names of the groups that have consumed a game's unlocks, sorted. */
  public static List<String> groups(String game, Map<String, ?> kafkaSettings) {
    var topics = new Topics(game);
    try (Admin admin = new KafkaClients(Map.copyOf(kafkaSettings)).admin()) {
      return await(admin.listTopics().names()).stream()
          .flatMap(topic -> Group.of(topics, topic).stream())
          .map(Group::name)
          .sorted()
          .toList();
    }
  }

  /** At most one for each player, the longest failing first. */
  public List<Parked> list() {
    var parked = new ArrayList<Parked>();
    var decoder = new Decoder(clients.given());
    read().forEach((partition, saved) -> parked.addAll(parkedIn(partition, saved, decoder)));
    parked.sort(Comparator.comparing(Parked::since).thenComparing(Parked::player));
    return parked;
  }

  /** Has each tried at once, with all its attempts anew, and then those behind it. */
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
        var request = new Entry.Request(one.number(), one.player(), skip);
        sending.add(
            producer.send(
                EntryFormat.record(group.state(one.partition()), request.key(), request)));
      }
      sending.forEach(KafkaClients::await);
    }
  }

  private Map<TopicPartition, SavedState> read() {
    Consumer<byte[], byte[]> reader = clients.reader();
    try {
      var states = new HashMap<TopicPartition, SavedState>();
      reader
          .partitionsFor(group.stateTopic())
          .forEach(one -> states.put(group.state(one.partition()), new SavedState()));
      reader.assign(states.keySet());
      var ends = new HashMap<>(reader.endOffsets(states.keySet()));
      long heard = System.nanoTime();
      while (!ends.isEmpty()) {
        ConsumerRecords<byte[], byte[]> records = reader.poll(POLL);
        states.forEach((partition, saved) -> records.records(partition).forEach(saved::accept));
        ends.entrySet().removeIf(end -> reader.position(end.getKey()) >= end.getValue());
        heard = records.isEmpty() ? heard : System.nanoTime();
        if (System.nanoTime() - heard > LONGEST_SILENCE.toNanos()) {
          throw new TimeoutException("Cannot read " + group.stateTopic() + " to its end.");
        }
      }
      return states;
    } finally {
      reader.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private List<Parked> parkedIn(TopicPartition partition, SavedState saved, Decoder decoder) {
    List<Entry.Held> all = saved.all(Entry.Held.class);
    var counts = new HashMap<String, Integer>();
    all.forEach(held -> counts.merge(held.message().player(), 1, Integer::sum));
    var parked = new ArrayList<Parked>();
    for (Entry.Held held : all) {
      Trouble trouble = held.trouble();
      if (trouble != null && trouble.parked()) {
        Message message = held.message();
        Object content = decoder.decodeIfReadable(message.notice(), message.value());
        parked.add(
            new Parked(
                group.name(),
                message.player(),
                content instanceof Unlock unlock ? unlock : null,
                content instanceof Notice notice ? notice : null,
                partition.partition(),
                message.offset(),
                held.number(),
                trouble.attempts(),
                trouble.since(),
                trouble.reason(),
                counts.getOrDefault(message.player(), 1) - 1));
      }
    }
    return parked;
  }
}
