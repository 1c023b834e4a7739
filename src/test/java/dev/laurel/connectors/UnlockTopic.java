package dev.laurel.connectors;

import dev.laurel.broker.TestBroker;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A new game's unlocks topic, of two partitions, written in transactions as the pipeline does. */
final class UnlockTopic implements AutoCloseable {
  private final Topics topics = new Topics(TestBroker.newGame());
  private final KafkaProducer<byte[], byte[]> producer;

  UnlockTopic() throws Exception {
    TestBroker.createTopic(topics.unlocks(), 2);
    var settings = new HashMap<>(TestBroker.clientSettings());
    settings.put("transactional.id", topics.unlocks());
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
  }

  String game() {
    return topics.game();
  }

  void commit(int partition, String... ids) {
    write(partition, Stream.of(ids).map(this::unlock).toList());
    producer.commitTransaction();
  }

  void abort(int partition, String id) {
    write(partition, List.of(unlock(id)));
    producer.abortTransaction();
  }

  void commitBytes(int partition, byte[] value) {
    write(partition, List.of(value));
    producer.commitTransaction();
  }

  private void write(int partition, List<byte[]> values) {
    producer.beginTransaction();
    for (byte[] value : values) {
      var unused = producer.send(new ProducerRecord<>(topics.unlocks(), partition, null, value));
    }
    producer.flush();
  }

  private byte[] unlock(String id) {
    return new UnlockSerde()
        .encode(
            new Unlock(
                id,
                1L,
                game(),
                "ann",
                null,
                "hunter",
                1,
                List.of(),
                1L,
                Instant.EPOCH,
                "e1",
                1L,
                5L,
                Map.of("coins", 10L),
                List.of(),
                null,
                null,
                Map.of(),
                Source.LIVE));
  }

  @Override
  public void close() {
    producer.close();
  }
}
