package dev.laurel.offline.snapshot;

import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.play.Settler;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.engine.state.Store;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.command.PipelineException;
import dev.laurel.log.journal.Checkpoint;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.PartitionReader;
import dev.laurel.log.wire.ContributionsTopic;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.offline.scratch.Scratch;
import dev.laurel.schemas.Topics;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Restores a game's partitions from their changelogs into scratch stores.
 *
 * @param readers one for each topic, since opening one costs more than a small partition
 */
public record StateCopies(
    Map<String, Object> cluster,
    Topics topics,
    KnownCommands known,
    Scratch scratch,
    Map<String, LogReader> readers) {
  /** For all the copies that are in use at once. */
  static final long HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;

  LogReader reader(String topic) {
    return readers.computeIfAbsent(topic, name -> new LogReader(cluster, name));
  }

  void close() {
    readers.values().forEach(LogReader::close);
    scratch.close();
  }

  int partitions() {
    return known.deploy().partitions();
  }

  /** The heap for each partition, while all are in use. */
  long share() {
    return HEAP_BYTES / partitions();
  }

  /** As it was last committed. */
  Store players(int number) {
    Store store = scratch.store(number);
    restore(InternalNames.PLAYERS, number, 0, store);
    return store;
  }

  OrderedStage ordered(int number, Consumer<Result> results) {
    Store store = scratch.store(partitions() + number);
    PartitionReader contributions = PartitionReader.of(cluster, ContributionsTopic.topic(topics));
    long restoredTo = 0;
    // The journal is deleted once it has been saved, and then the changelog has what it held.
    for (int attempt = 0; attempt < 3; attempt++) {
      restoredTo = restore(InternalNames.ORDERED, number, restoredTo, store);
      var stage = new OrderedStage(known::catalogVersion, store, number, partitions(), results);
      stage.gate(event -> !known.setAsides().has(event));
      if (Checkpoint.read(store)
          .readJournal(contributions, number, record -> hold(stage, record.value()))) {
        Settler.drain(stage, HEAP_BYTES);
        return stage;
      }
    }
    throw PipelineException.failure(
        ContributionsTopic.topic(topics) + " has lost records that the ordered stage needs.");
  }

  private static void hold(OrderedStage stage, byte[] batch) {
    if (batch.length > 0) {
      stage.accept(batch);
    }
  }

  /**
   * Reads twice, since a value that is compacted away during the first pass has a newer one behind
   * it.
   */
  private long restore(String stage, int number, long from, Store store) {
    Consumer<ConsumerRecord<byte[], byte[]>> keep = record -> restore(record, store);
    try {
      LogReader changelog = reader(InternalNames.changelog(topics, stage));
      long first = changelog.readBetween(number, from, Long.MAX_VALUE, keep);
      return changelog.readBetween(number, first, Long.MAX_VALUE, keep);
    } catch (UnknownTopicOrPartitionException neverFolded) {
      return from;
    }
  }

  /** Applies one record of a changelog. */
  public static void restore(ConsumerRecord<byte[], byte[]> record, Store store) {
    if (record.value() == null) {
      store.delete(record.key());
    } else {
      store.put(record.key(), record.value());
    }
  }
}
