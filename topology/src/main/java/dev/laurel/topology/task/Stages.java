package dev.laurel.topology.task;

import dev.laurel.log.send.EventFraming;
import dev.laurel.log.wire.ContributionsTopic;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.internals.PreCommit;
import dev.laurel.topology.store.OwnedStores;
import dev.laurel.topology.store.StreamsStore;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;

/**
 * Events in, through the player stage, to unlocks, notices and rejects; and through the ordered
 * stage back into the events. That stage lies idle until a catalog needs it, so that a deploy can
 * bring one.
 */
public final class Stages {

  private static final ByteArraySerializer BYTES = new ByteArraySerializer();

  private Stages() {}

  public static Topology topology(Instance instance) {
    Topics topics = instance.topics();
    var topology = new Topology();
    String players =
        addStage(
            topology,
            instance,
            InternalNames.PLAYERS,
            topics.events(),
            (context, store, onChange) -> new PlayerTask(context, store, instance, onChange));
    topology
        .addSink(Publisher.UNLOCKS, topics.unlocks(), BYTES, BYTES, players)
        .addSink(Publisher.REVERSALS, topics.reversals(), BYTES, BYTES, players)
        .addSink(Publisher.NOTICES, topics.notices(), BYTES, BYTES, players)
        .addSink(Publisher.REJECTS, topics.rejects(), BYTES, BYTES, players);

    String contributions = ContributionsTopic.topic(topics);
    String ordered =
        addStage(
            topology,
            instance,
            InternalNames.ORDERED,
            contributions,
            (context, store, onChange) -> new OrderedTask(context, store, instance, onChange));
    var framing = EventFraming.of(instance.commands().encodings());
    var toNamed = byKey(ContributionsTopic::partition);
    var toPlayer = byKey(key -> Topics.partition(key, instance.partitions()));
    return topology
        .addSink(Publisher.CONTRIBUTIONS, contributions, BYTES, BYTES, toNamed, players)
        .addSink(ResultSender.FROM_ORDERED, topics.events(), BYTES, framing, toPlayer, ordered)
        .addSink(ResultSender.FROM_PLAYERS, topics.events(), BYTES, framing, toPlayer, players);
  }

  @SuppressWarnings("removal") // Deprecated, but still the interface's one abstract method.
  private static StreamPartitioner<byte[], byte[]> byKey(ToIntFunction<byte[]> partition) {
    return (topic, key, value, count) -> Optional.of(Set.of(partition.applyAsInt(key)));
  }

  /** Returns the name of the stage's processor. */
  private static String addStage(
      Topology topology, Instance instance, String store, String topic, Task.Factory tasks) {
    var preCommit = new PreCommit(store + "-pre-commit");
    var in = new ByteArrayDeserializer();
    String source = store + "-source";
    String stage = store + "-stage";
    OwnedStores ownedStores = instance.workload().ownedStores();
    topology
        .addSource(source, in, in, topic)
        .addProcessor(stage, () -> new TaskProcessor(store, preCommit, ownedStores, tasks), source)
        .addStateStore(StreamsStore.builder(store), stage)
        .addStateStore(preCommit.store(), stage);
    return stage;
  }
}
