package dev.laurel.rewards;

import static org.assertj.core.api.Assertions.assertThat;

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
class InboxTest {
  private static final UnlockSerde UNLOCKS = new UnlockSerde();
  private static final NoticeSerde NOTICES = new NoticeSerde();
  private static final Decoder DECODER = new Decoder(Map.of());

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

      var inbox =
          new Inbox(
              Position.START.withNotices(0),
              unlocks.feed,
              notices.feed,
              DECODER,
              notice -> true,
              new RecentIds(10));
      var released = new HashMap<String, List<Object>>();
      while (inbox.position().parcels() < 60) {
        (random.nextBoolean() ? unlocks : notices).fetch(random.nextInt(8));
        for (Parcel parcel : inbox.release()) {
          released
              .computeIfAbsent(parcel.message.player(), none -> new ArrayList<>())
              .add(parcel.content(DECODER));
        }
      }

      assertThat(released).as("seed %d", seed).isEqualTo(published);
      assertThat(inbox.position().unlocks()).isEqualTo(unlocks.records.size());
      assertThat(inbox.position().notices()).isEqualTo(notices.records.size());
    }
  }

  private static final class Log {
    final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    final Feed feed = new Feed(() -> CompletableFuture.completedFuture((long) records.size()));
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
      feed.add(records.subList(fetched, end));
      feed.fetchedUpTo(end);
      fetched = end;
    }
  }
}
