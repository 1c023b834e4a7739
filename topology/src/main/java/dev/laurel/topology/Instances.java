package dev.laurel.topology;

import static dev.laurel.history.log.Answers.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.laurel.history.log.LogReader;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A game's running instances. The consumer group says which they are. Before it joins, one whose
 * plugins are not those it last had says so in the commands topic, in a record that is no command.
 * Safe to share between threads.
 */
public final class Instances implements AutoCloseable {
  /**
   * A running instance.
   *
   * @param name the same after a restart with the same data folder
   * @param partitions those of the events topic that it folds
   * @param plugins the names of its custom measures
   */
  public record Member(String name, String host, List<Integer> partitions, List<String> plugins) {}

  private record Announcement(int version, String instance, List<String> plugins) {}

  private static final int VERSION = 1;
  private static final byte[] KEY = "laurel.instance".getBytes(UTF_8);
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES).build();

  private final Map<String, Object> cluster;
  private final Topics topics;
  private final LogReader reader;
  private final Map<String, List<String>> plugins = new HashMap<>();

  public Instances(Map<String, Object> cluster, Topics topics) {
    this.cluster = cluster;
    this.topics = topics;
    reader = new LogReader(cluster, topics.commands());
  }

  synchronized void announce(String instance, Set<String> measures) {
    List<String> names = measures.stream().sorted().toList();
    reader.readVisible(this::read);
    if (!names.equals(plugins.getOrDefault(instance, List.of()))) {
      var bytes = new ByteArraySerializer();
      try (var producer = new KafkaProducer<>(KafkaSettings.plainProducer(cluster), bytes, bytes)) {
        await(
            producer.send(new ProducerRecord<>(topics.commands(), 0, KEY, write(instance, names))));
      }
    }
  }

  static byte[] write(String instance, List<String> plugins) {
    try {
      return JSON.writeValueAsBytes(new Announcement(VERSION, instance, plugins));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private void read(ConsumerRecord<byte[], byte[]> record) {
    if (Arrays.equals(record.key(), KEY) && record.value() != null) {
      try {
        Announcement heard = JSON.readValue(record.value(), Announcement.class);
        if (heard != null) {
          plugins.put(heard.instance(), heard.plugins());
        }
      } catch (IOException stray) {
        // Passed over, as every reader of this topic passes over what is not its own.
      }
    }
  }

  /** By name. One that has died stays for a few seconds. */
  public synchronized List<Member> running(Admin admin) {
    var threads = new TreeMap<String, List<MemberDescription>>();
    for (MemberDescription thread : threads(admin)) {
      // Streams puts a thread's number after the name.
      String name = thread.groupInstanceId().orElse(thread.clientId()).replaceFirst("-\\d+$", "");
      threads.computeIfAbsent(name, unused -> new ArrayList<>()).add(thread);
    }
    // After the group, so that every member's announcement is there.
    reader.readVisible(this::read);
    return threads.entrySet().stream().map(own -> member(own.getKey(), own.getValue())).toList();
  }

  private Collection<MemberDescription> threads(Admin admin) {
    try {
      return await(admin.describeConsumerGroups(List.of(Pipeline.group(topics.game()))).all())
          .values()
          .iterator()
          .next()
          .members();
    } catch (GroupIdNotFoundException neverRun) {
      return List.of();
    }
  }

  private Member member(String name, List<MemberDescription> threads) {
    return new Member(
        name,
        threads.get(0).host().replaceFirst("^/", ""),
        threads.stream()
            .flatMap(thread -> thread.assignment().topicPartitions().stream())
            .filter(partition -> partition.topic().equals(topics.events()))
            .map(TopicPartition::partition)
            .sorted()
            .toList(),
        plugins.getOrDefault(name, List.of()));
  }

  @Override
  public synchronized void close() {
    reader.close();
  }
}
