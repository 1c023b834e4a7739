package dev.laurel.topology.setup;

import static dev.laurel.log.kafka.KafkaFutures.await;

import dev.laurel.engine.stored.Stored;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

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

  record Announcement(
      @Stored("version") int version,
      @Stored("instance") String instance,
      @Stored("plugins") List<String> plugins) {}

  private static final int VERSION = 1;

  private final Topics topics;
  private final KeyedRecords<Announcement> notes;
  private final Map<String, List<String>> plugins = new HashMap<>();

  public Instances(Map<String, Object> cluster, Topics topics) {
    this.topics = topics;
    notes = new KeyedRecords<>(cluster, topics, "laurel.instance", Announcement.class);
  }

  public synchronized void announce(String instance, Set<String> measures) {
    List<String> names = measures.stream().sorted().toList();
    notes.read(this::hear);
    if (!names.equals(plugins.getOrDefault(instance, List.of()))) {
      notes.append(new Announcement(VERSION, instance, names));
    }
  }

  private void hear(Announcement heard) {
    plugins.put(heard.instance(), heard.plugins());
  }

  /** By name. One that has died stays for a few seconds. */
  public synchronized List<Member> running(Admin admin) {
    var threads = new TreeMap<String, List<MemberDescription>>();
    for (MemberDescription thread : threads(admin, topics)) {
      // Streams puts a thread's number after the name.
      String name = thread.groupInstanceId().orElse(thread.clientId()).replaceFirst("-\\d+$", "");
      threads.computeIfAbsent(name, unused -> new ArrayList<>()).add(thread);
    }
    // After the group, so that every member's announcement is there.
    notes.read(this::hear);
    return threads.entrySet().stream().map(own -> member(own.getKey(), own.getValue())).toList();
  }

  public static Collection<MemberDescription> threads(Admin admin, Topics topics) {
    try {
      // Asked as a consumer group, it is looked for under the new protocol first, and 100 ms pass.
      return await(admin.describeClassicGroups(List.of(InternalNames.group(topics.game()))).all())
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
    notes.close();
  }
}
