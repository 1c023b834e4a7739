package dev.laurel.topology.recovery;

import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Store;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.OffsetRange;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.recovery.BaselineFormat.Item;
import dev.laurel.topology.recovery.BaselineFormat.Kind;
import dev.laurel.topology.setup.PlainProducer;
import dev.laurel.topology.task.Appender;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Reads a {@link Baseline} back from the events topic, which may be a mirror. */
record BaselineRestore(Map<String, Object> cluster, Topics topics, Baseline baseline) {
  /** Whether the topic has all of the baseline, and all the records that it rests on. */
  boolean isPossible() {
    try {
      read((item, partition) -> {});
      return true;
    } catch (IOException incomplete) {
      return false;
    }
  }

  /** Fills the changelogs, the contributions and the unlocks, which must be empty. */
  void run() {
    var bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(PlainProducer.settings(cluster), bytes, bytes)) {
      var appenders = new EnumMap<Kind, Appender>(Kind.class);
      read(
          (item, partition) ->
              appenders
                  .computeIfAbsent(item.kind(), kind -> new Appender(producer, kind.topic(topics)))
                  .append(partition, item.key(), item.value(), item.headers()));
      appenders.values().forEach(Appender::confirm);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void read(ObjIntConsumer<Item> visitor) throws IOException {
    List<OffsetRange> spans = OffsetRange.of(cluster, topics.events());
    if (spans.size() != baseline.digests().size()) {
      throw new IOException("The baseline is not for these partitions.");
    }
    try (var chunks = new LogReader(cluster, topics.events());
        var events = new LogReader(cluster, topics.events())) {
      for (int number = 0; number < spans.size(); number++) {
        int partition = number;
        long end = spans.get(partition).end();
        var part =
            new BaselineFormat.Reader(
                BaselineChunks.input(baseline.token(), records(chunks, partition, end)));
        read(part, records(events, partition, end), item -> visitor.accept(item, partition));
        if (!part.digest().equals(baseline.digests().get(partition))) {
          throw new IOException("The baseline has been altered.");
        }
      }
    }
  }

  private static void read(
      BaselineFormat.Reader part,
      Iterator<ConsumerRecord<byte[], byte[]>> log,
      Consumer<Item> visitor)
      throws IOException {
    Store withOffsets = new MemoryStore();
    for (Item item; (item = part.nextItem()) != null; ) {
      if (item.kind() == Kind.PLAYER_STATE && OffsetTranslation.concerns(item.key())) {
        withOffsets.put(item.key(), item.value());
      } else {
        visitor.accept(item);
      }
    }
    var translation = new OffsetTranslation(withOffsets);
    for (BaselineFormat.Folded folded; (folded = part.nextFolded()) != null; ) {
      translation.find(folded, log);
    }
    translation
        .finish()
        .scan(
            new byte[0],
            (key, value) -> visitor.accept(new Item(Kind.PLAYER_STATE, key, value, List.of())));
  }

  private static Iterator<ConsumerRecord<byte[], byte[]>> records(
      LogReader reader, int partition, long end) {
    return new Iterator<>() {
      private final Queue<ConsumerRecord<byte[], byte[]>> polled = new ArrayDeque<>();

      @Override
      public boolean hasNext() {
        boolean more = true;
        while (polled.isEmpty() && more) {
          more = reader.readMore(partition, end, polled::add);
        }
        return more;
      }

      @Override
      public ConsumerRecord<byte[], byte[]> next() {
        return polled.remove();
      }
    };
  }
}
