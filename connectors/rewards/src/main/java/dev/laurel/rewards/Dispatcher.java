package dev.laurel.rewards;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** The one thread that talks to Kafka: it fetches for the handlers, and commits what they did. */
final class Dispatcher implements ConsumerRebalanceListener {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration COMMIT_INTERVAL = Duration.ofMillis(250);
  private static final Duration KAFKA_RETRY = Duration.ofMillis(500);
  private static final Duration LONGEST_HANDLER = Duration.ofSeconds(40);

  private final Delivery delivery;
  private final Readers readers;
  private final StateWriter writer;
  private final Claims claims;
  private final Consumer<Boolean> onCaughtUp;
  private long lastCommit = System.nanoTime();
  private boolean idle;

  private Dispatcher(
      Delivery delivery,
      Readers readers,
      StateWriter writer,
      Uuid topic,
      Consumer<Boolean> onCaughtUp) {
    this.delivery = delivery;
    this.readers = readers;
    this.writer = writer;
    this.onCaughtUp = onCaughtUp;
    claims = new Claims(delivery, readers, topic);
  }

  /** Returns once the backlog is stopped, with all that was handled committed. */
  static void run(
      Delivery delivery, Readers readers, StateWriter writer, Consumer<Boolean> onCaughtUp) {
    Uuid topic = awaitTopics(delivery, readers);
    if (topic != null) {
      new Dispatcher(delivery, readers, writer, topic, onCaughtUp).run();
    }
  }

  private void run() {
    readers.member().subscribe(List.of(delivery.group().topics().unlocks()), this);
    try (Finish finish = this::finish) {
      while (!delivery.backlog().isStopped()) {
        try {
          round();
        } catch (RetriableException passing) {
          delivery.warnings().warn("Waiting. " + passing.getMessage(), passing);
          LockSupport.parkNanos(KAFKA_RETRY.toNanos());
        }
      }
    }
  }

  /** Unlike a {@code finally}, this leaves the first failure the one that is thrown. */
  private interface Finish extends AutoCloseable {
    @Override
    void close();
  }

  private static @Nullable Uuid awaitTopics(Delivery delivery, Readers readers) {
    String said = "";
    while (!delivery.backlog().isStopped()) {
      try {
        return StateTopic.prepare(readers.admin(), delivery.group());
      } catch (RetriableException notYet) {
        String text =
            notYet instanceof UnknownTopicOrPartitionException
                ? "Waiting for the topic " + delivery.group().topics().unlocks() + "."
                : "Waiting for Kafka to answer.";
        if (!text.equals(said)) {
          delivery.warnings().warn(text, null);
          said = text;
        }
        LockSupport.parkNanos(KAFKA_RETRY.toNanos());
      }
    }
    return null;
  }

  private void round() {
    if (claims.lackNotices()) {
      reopenWithNotices();
    }
    claims.update();
    if (System.nanoTime() - lastCommit > COMMIT_INTERVAL.toNanos()
        || claims.open().stream().anyMatch(Claim::isNew)) {
      boolean caughtUp = claims.areCaughtUp();
      onCaughtUp.accept(tryCommit() && caughtUp);
    }
    claims.open().forEach(Claim::steer);
    Duration wait = idle ? POLL : Duration.ZERO;
    ConsumerRecords<byte[], byte[]> records =
        readers.member().poll(claims.isLoading() ? Duration.ZERO : wait);
    claims.open().forEach(claim -> claim.accept(records));
    boolean followed = claims.pollFollower(claims.isLoading() ? wait : Duration.ZERO);
    idle = records.isEmpty() && !followed;
    claims.open().forEach(Claim::release);
  }

  private void reopenWithNotices() {
    Set<TopicPartition> all = readers.member().assignment();
    readers.member().pause(all);
    onPartitionsRevoked(all);
    claims.includeNotices();
  }

  private void commit() {
    var records = new ArrayList<ProducerRecord<byte[], byte[]>>();
    var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
    claims.open().forEach(claim -> claim.checkpoint(records, offsets));
    if (!offsets.isEmpty()) {
      writer.commit(records, offsets, readers.member().groupMetadata());
      claims.open().forEach(Claim::saved);
    }
  }

  /** A rebalance or a broker's restart fails a commit, and the next one makes up for it. */
  private boolean tryCommit() {
    try {
      commit();
      return true;
    } catch (KafkaException failure) {
      if (isFinal(failure)) {
        throw failure;
      }
      if (!(failure instanceof CommitFailedException)) {
        delivery.warnings().warn("A commit failed. " + failure.getMessage(), failure);
      }
      LockSupport.parkNanos(POLL.toNanos());
      return false;
    } finally {
      lastCommit = System.nanoTime();
    }
  }

  private static boolean isFinal(Throwable failure) {
    return failure instanceof AuthenticationException
        || failure instanceof AuthorizationException
        || failure instanceof FencedInstanceIdException
        || failure instanceof RecordTooLargeException
        || failure instanceof ConfigException
        || (failure.getCause() != null && isFinal(failure.getCause()));
  }

  private void finish() {
    delivery.backlog().stop();
    Set<TopicPartition> all = readers.member().assignment();
    claims.quiet(all, LONGEST_HANDLER);
    try {
      if (!tryCommit()) {
        // The group may have moved on to a generation that this member has not yet heard of.
        readers.member().pause(all);
        readers.member().poll(KAFKA_RETRY);
        commit();
      }
    } finally {
      claims.drop(all);
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    // Nothing is fetched until the partition's state has been read.
    readers.member().pause(partitions);
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    claims.quiet(partitions, LONGEST_HANDLER);
    try {
      // A first failure may only have been that of a stale producer, which it has replaced.
      boolean committed = tryCommit();
      if (!committed && !tryCommit()) {
        delivery.warnings().warn("The latest of " + partitions + " will be handled again.", null);
      }
    } finally {
      claims.drop(partitions);
    }
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    claims.quiet(partitions, Duration.ZERO);
    claims.drop(partitions);
  }
}
