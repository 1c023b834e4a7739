package dev.laurel.rewards.delivery;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One partition of a state topic, as far as it has been read. */
public final class GroupState {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

  private final Map<StateRecord.Key, StateRecord> entries = new HashMap<>();

  /** Reads every partition of the group's state topic to its end. */
  public static Map<TopicPartition, GroupState> readAll(KafkaClients clients, RewardGroup group) {
    Consumer<byte[], byte[]> reader = clients.reader();
    try {
      var states = new HashMap<TopicPartition, GroupState>();
      reader
          .partitionsFor(group.stateTopic())
          .forEach(one -> states.put(group.state(one.partition()), new GroupState()));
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

  void accept(ConsumerRecord<byte[], byte[]> record) {
    StateRecord.Key key = StateRecordFormat.key(record.key());
    if (record.value() == null) {
      entries.remove(key);
    } else {
      entries.put(key, StateRecordFormat.value(key, record.value()));
    }
  }

  StateRecord.@Nullable GroupCheckpoint checkpoint() {
    return all(StateRecord.GroupCheckpoint.class).stream().findAny().orElse(null);
  }

  /** Returns the records of one type, in order of their numbers. */
  public <T extends StateRecord> List<T> all(Class<T> type) {
    return entries.values().stream()
        .filter(type::isInstance)
        .sorted(Comparator.comparingLong(entry -> entry.key().number()))
        .map(type::cast)
        .toList();
  }
}
