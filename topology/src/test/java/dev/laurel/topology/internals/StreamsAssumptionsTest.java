package dev.laurel.topology.internals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.topology.store.StreamsStore;
import dev.laurel.topology.task.DrivenTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.internals.StreamTask;
import org.apache.kafka.streams.state.QueryableStoreType;
import org.apache.kafka.streams.state.internals.StateStoreProvider;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;

/**
 * Each test fails if Kafka Streams stops doing what one class of this package relies on. What needs
 * a broker is in {@code StreamsClientsIT} and {@code StaleStateIT}.
 */
class StreamsAssumptionsTest {
  private static final TopicPartition IN = new TopicPartition("in", 0);
  private static final byte[] KEY = {'k'};

  @Test
  void offsetNotesAreCommittedWithTheOffset() throws ReflectiveOperationException {
    try (var driver = driver((context, record) -> OffsetNotes.put(context, "laurel.n", 7))) {
      StreamTask task = taskOf(driver);
      task.addRecords(
          IN,
          List.of(
              new ConsumerRecord<>(
                  "in",
                  0,
                  0,
                  1,
                  TimestampType.CREATE_TIME,
                  1,
                  1,
                  KEY,
                  KEY,
                  new RecordHeaders(),
                  Optional.empty())));
      task.process(0);

      assertThat(OffsetNotes.in(task.prepareCommit(true).get(IN)).apply("laurel.n")).isEqualTo(7);
    }
  }

  @Test
  void offsetNoteThatCannotBeCommittedFails() {
    assertThatThrownBy(() -> OffsetNotes.put(new MockProcessorContext<>(), "laurel.n", 7))
        .hasMessageContainingAll("laurel.n", "MockProcessorContext");
  }

  @Test
  void batchesReachTheProcessorWholeAndInOrder() {
    List<ConsumerRecord<byte[], byte[]>> polled =
        LongStream.range(0, Batching.RECORDS + 2)
            .mapToObj(offset -> new ConsumerRecord<>("in", 0, offset, KEY, KEY))
            .toList();
    var seen = new ArrayList<List<ConsumerRecord<byte[], byte[]>>>();

    try (var driver = driver((context, record) -> seen.add(Batching.unpack(record, context)))) {
      for (var batch :
          new Batching().onConsume(new ConsumerRecords<>(Map.of(IN, polled), Map.of()))) {
        send(driver, new TestRecord<>(batch));
      }
    }

    assertThat(seen)
        .containsExactly(
            polled.subList(0, Batching.RECORDS), polled.subList(Batching.RECORDS, polled.size()));
  }

  @Test
  void queriedStoreShowsAWriteOnlyOnceItIsCommitted() {
    var views = new ArrayList<QueriedStore>();
    var beforeCommit = new ArrayList<byte[]>();
    try (var driver =
        driver(
            (context, record) -> {
              new StreamsStore(context.getStateStore("state")).put(KEY, record.value());
              beforeCommit.add(views.get(0).get(KEY));
            })) {
      views.add(queried(driver.getKeyValueStore("state")));

      send(driver, new TestRecord<>(KEY, new byte[] {1}));
      send(driver, new TestRecord<>(KEY, new byte[] {2}));

      assertThat(beforeCommit).containsExactly(null, new byte[] {1});
      assertThat(views.get(0).get(KEY)).containsExactly(2);
    }
  }

  private static QueriedStore queried(StateStore store) {
    assertThat(QueriedStore.TYPE.accepts(store)).isTrue();
    var provider =
        new StateStoreProvider() {
          @Override
          @SuppressWarnings("unchecked")
          public <T> List<T> stores(String name, QueryableStoreType<T> type) {
            return List.of((T) store);
          }
        };
    return QueriedStore.TYPE.create(provider, "state");
  }

  /** The driver itself forgets what it has committed. */
  private static StreamTask taskOf(TopologyTestDriver driver) throws ReflectiveOperationException {
    var field = TopologyTestDriver.class.getDeclaredField("task");
    field.setAccessible(true);
    return (StreamTask) field.get(driver);
  }

  private static void send(TopologyTestDriver driver, TestRecord<byte[], byte[]> record) {
    var bytes = new ByteArraySerializer();
    driver.createInputTopic("in", bytes, bytes).pipeInput(record);
  }

  private static TopologyTestDriver driver(
      BiConsumer<ProcessorContext<Void, Void>, Record<byte[], byte[]>> step) {
    var bytes = new ByteArrayDeserializer();
    var topology =
        new Topology()
            .addSource("in", bytes, bytes, "in")
            .addProcessor(
                "step",
                () ->
                    new ContextualProcessor<byte[], byte[], Void, Void>() {
                      @Override
                      public void process(Record<byte[], byte[]> record) {
                        step.accept(context(), record);
                      }
                    },
                "in")
            .addStateStore(StreamsStore.builder("state"), "step");
    return new TopologyTestDriver(topology, DrivenTask.exactlyOnce());
  }
}
