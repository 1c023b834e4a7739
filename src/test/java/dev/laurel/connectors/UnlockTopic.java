package dev.laurel.connectors;

import dev.laurel.broker.TestBroker;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.schemas.Notice;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.ReversalKind;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.Reversals;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import dev.laurel.schemas.wire.EraseHeader;
import dev.laurel.schemas.wire.PublishOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A new game's topics, of two partitions, written in transactions as the pipeline does. An id such
 * as {@code ann-2} is an unlock of ann. She and cy are in one partition, and bo is in the other.
 */
public final class UnlockTopic implements AutoCloseable {
  private static final UnlockSerde UNLOCKS = new UnlockSerde();

  public final Topics topics = new Topics(TestBroker.newGame());
  public final Admin admin = Admin.create(TestBroker.clientSettings());
  private final KafkaProducer<byte[], byte[]> producer;
  private final Map<String, Integer> lives = new HashMap<>();
  private long sequence;
  private long reversed;

  public UnlockTopic() throws Exception {
    admin
        .createTopics(
            Stream.of(topics.unlocks(), topics.reversals(), topics.notices(), topics.commands())
                .map(name -> new NewTopic(name, name.equals(topics.commands()) ? 1 : 2, (short) 1))
                .toList())
        .all()
        .get();
    var settings = new HashMap<>(TestBroker.clientSettings());
    settings.put("transactional.id", topics.unlocks());
    settings.put("retry.backoff.ms", 10);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
  }

  public String game() {
    return topics.game();
  }

  public String group() {
    return game() + "-inventory";
  }

  /** One that is quick to retry. */
  public RewardConsumerBuilder consumer() {
    return RewardConsumer.builder(game(), group())
        .kafkaSettings(TestBroker.clientSettings())
        .kafkaSettings(Map.of("heartbeat.interval.ms", 100, "retry.backoff.ms", 10))
        .backoff(Duration.ofMillis(5), Duration.ofMillis(20));
  }

  public void commit(String... ids) {
    publish(Stream.of(ids).map(this::unlock).toList());
  }

  /** Unlocks, notices and reversals, in one transaction. */
  public void publish(List<?> outcomes) {
    producer.beginTransaction();
    outcomes.forEach(this::write);
    producer.commitTransaction();
  }

  void abort(String id) {
    producer.beginTransaction();
    write(unlock(id));
    producer.flush();
    producer.abortTransaction();
  }

  public void commitBytes(String player, byte[] value) {
    producer.beginTransaction();
    write(topics.unlocks(), player, value);
    producer.commitTransaction();
  }

  private void write(Object outcome) {
    if (outcome instanceof Unlock unlock) {
      write(topics.unlocks(), unlock.getPlayer(), UNLOCKS.encode(unlock));
    } else if (outcome instanceof Notice notice) {
      write(topics.notices(), notice.getPlayer(), new NoticeSerde().encode(notice));
    } else if (outcome instanceof Reversal reversal) {
      reversed++;
      List<Header> headers = List.of();
      if (reversal.getKind() == ReversalKind.ERASE) {
        lives.put(reversal.getPlayer(), reversal.getCommand());
        headers = EraseHeader.announcing(reversal.getCommand());
      }
      write(
          topics.reversals(),
          reversal.getPlayer(),
          new ReversalSerde().encode(reversal),
          headers.toArray(Header[]::new));
    }
  }

  private void write(String topic, String player, byte[] value, Header... more) {
    int partition = player.chars().sum() % 2 == 0 || player.equals("ann") ? 0 : 1;
    var headers = new RecordHeaders(more);
    headers.add(new PublishOrder(0, reversed).header());
    if (lives.containsKey(player)) {
      headers.add(EraseHeader.after(lives.get(player)));
    }
    var unused =
        producer.send(new ProducerRecord<>(topic, partition, Topics.key(player), value, headers));
  }

  public Reversal takeBack(String id) {
    return Reversals.takeBack(unlock(id), Instant.EPOCH, 7);
  }

  public Reversal erase(String player) {
    return Reversals.erase(game(), player, Instant.EPOCH, 8);
  }

  public Unlock unlock(String id) {
    return Unlock.newBuilder()
        .setId(id)
        .setSequence(++sequence)
        .setGame(game())
        .setPlayer(id.substring(0, id.indexOf('-')))
        .setAchievement("hunter")
        .setTier(1)
        .setScope(List.of())
        .setOccurrence(1)
        .setTime(Instant.EPOCH)
        .setProgress(1L)
        .setPoints(5)
        .setReward(Map.of("coins", 10L))
        .setTags(List.of())
        .setContext(Map.of())
        .setSource(Source.LIVE)
        .build();
  }

  public Notice notice(String player, NoticeKind kind) {
    return Notice.newBuilder()
        .setKind(kind)
        .setSequence(++sequence)
        .setGame(game())
        .setPlayer(player)
        .setAchievement("hunter")
        .setTier(1)
        .setScope(List.of())
        .setTime(Instant.EPOCH)
        .build();
  }

  @Override
  public void close() {
    producer.close();
    admin.close();
  }
}
