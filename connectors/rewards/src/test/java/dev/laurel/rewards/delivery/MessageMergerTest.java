package dev.laurel.rewards.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.rewards.Samples;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.UnlockSerde;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MessageMergerTest {
  private static final UnlockSerde UNLOCKS = new UnlockSerde();
  private static final NoticeSerde NOTICES = new NoticeSerde();
  private static final MessageDecoder DECODER = new MessageDecoder(Map.of());

  @Test
  void eachPlayersUnlocksAndNoticesKeepTheirOrderHoweverTheTopicsAreFetched() {
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      var unlocks = new Log();
      var notices = new Log();
      var published = new HashMap<String, List<Object>>();
      long time = 1;
      for (int i = 0; i < 60; i++) {
        time += random.nextInt(4) / 3;
        String player = "p" + random.nextInt(3);
        List<Object> own = published.computeIfAbsent(player, none -> new ArrayList<>());
        if (random.nextInt(10) < seed % 11) {
          var unlock = Samples.unlock(player, own.size());
          own.add(unlock);
          unlocks.append(time, UNLOCKS.encode(unlock));
        } else {
          var notice = Samples.relocked(player, own.size());
          own.add(notice);
          notices.append(time, NOTICES.encode(notice));
        }
      }

      var merger =
          new MessageMerger(
              GroupPosition.START.withNotices(0),
              unlocks.buffer,
              notices.buffer,
              DECODER,
              notice -> true,
              new RecentIds(10));
      var released = new HashMap<String, List<Object>>();
      while (merger.position().messages() < 60) {
        (random.nextBoolean() ? unlocks : notices).fetch(random.nextInt(8));
        for (PendingMessage pending : merger.release()) {
          released
              .computeIfAbsent(pending.message.player(), none -> new ArrayList<>())
              .add(pending.content(DECODER));
        }
      }

      assertThat(released).as("seed %d", seed).isEqualTo(published);
      assertThat(merger.position().unlocks()).isEqualTo(unlocks.records.size());
      assertThat(merger.position().notices()).isEqualTo(notices.records.size());
    }
  }

  private static final class Log {
    final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    final FetchBuffer buffer =
        new FetchBuffer(() -> CompletableFuture.completedFuture((long) records.size()));
    private int fetched;

    void append(long time, byte[] value) {
      records.add(
          new ConsumerRecord<>(
              "topic",
              0,
              records.size(),
              time,
              TimestampType.CREATE_TIME,
              0,
              value.length,
              null,
              value,
              new RecordHeaders(),
              Optional.empty()));
    }

    void fetch(int count) {
      int end = Math.min(records.size(), fetched + count);
      buffer.add(records.subList(fetched, end));
      buffer.fetchedUpTo(end);
      fetched = end;
    }
  }
}
