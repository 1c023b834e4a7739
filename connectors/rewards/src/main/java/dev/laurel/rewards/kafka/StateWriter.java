package dev.laurel.rewards.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Writes the state topic. The group's offsets go in the same transaction: they show its lag, and
 * they make Kafka refuse the writes of a consumer that has lost its partitions.
 */
public final class StateWriter implements AutoCloseable {
  private final KafkaClients clients;
  private final String transactionalId;
  private @Nullable Producer<byte[], byte[]> producer;

  /** Opens no connection until the first commit. */
  public StateWriter(KafkaClients clients, RewardGroup group) {
    this.clients = clients;
    transactionalId = group.stateTopic() + "." + UUID.randomUUID();
  }

  /** After an exception it is safe to write the same again. */
  public void commit(
      List<ProducerRecord<byte[], byte[]>> records,
      Map<TopicPartition, OffsetAndMetadata> offsets,
      ConsumerGroupMetadata member) {
    try {
      if (producer == null) {
        producer = clients.producer(transactionalId);
        producer.initTransactions();
      }
      producer.beginTransaction();
      var acknowledgements = new ArrayList<Future<?>>();
      for (ProducerRecord<byte[], byte[]> record : records) {
        acknowledgements.add(producer.send(record));
      }
      producer.sendOffsetsToTransaction(offsets, member);
      producer.commitTransaction();
      acknowledgements.forEach(KafkaClients::await);
    } catch (KafkaException | IllegalStateException failure) {
      abort();
      throw failure instanceof KafkaException kafka ? kafka : new KafkaException(failure);
    }
  }

  /** An open transaction would keep the partition's next consumer waiting. */
  private void abort() {
    try {
      if (producer != null) {
        producer.abortTransaction();
      }
    } catch (KafkaException | IllegalStateException unusable) {
      // The next producer with this id ends the transaction, or else its timeout does.
      close();
    }
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }
}
