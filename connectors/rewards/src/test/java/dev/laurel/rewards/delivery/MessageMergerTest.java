package dev.laurel.rewards.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.rewards.Samples;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.Reversals;
import dev.laurel.schemas.UnlockSerde;
import dev.laurel.schemas.wire.PublishOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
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
              new Log().buffer,
              DECODER,
              notice -> true,
              10);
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

  @Test
  void reversalsKeepTheirPlaceAmongTheUnlocksHoweverTheTopicsAreFetchedAndTheClocksJump() {
    for (int seed = 0; seed < 400; seed++) {
      var random = new Random(seed);
      var unlocks = new Log();
      var reversals = new Log();
      var notices = new Log();
      var published = new ArrayList<Object>();
      var released = new ArrayList<Object>();
      var merger =
          new MessageMerger(
              GroupPosition.START,
              unlocks.buffer,
              seed % 2 == 0 ? null : notices.buffer,
              reversals.buffer,
              DECODER,
              notice -> true,
              10);
      long offset = 0;
      long reversed = 0;
      while (released.size() < 60) {
        if (published.size() < 60 && random.nextInt(10) <= seed % 10) {
          if (random.nextInt(5) == 0) {
            // Another instance takes over.
            offset++;
            reversed = 0;
          }
          var unlock = Samples.unlock("ann", published.size());
          if (random.nextInt(7) < seed % 7) {
            var takeBack = Reversals.takeBack(unlock, Instant.EPOCH, 1);
            published.add(takeBack);
            reversals.append(
                random.nextInt(9),
                new ReversalSerde().encode(takeBack),
                new PublishOrder(offset, ++reversed).header());
          } else {
            published.add(unlock);
            unlocks.append(
                random.nextInt(9),
                UNLOCKS.encode(unlock),
                new PublishOrder(offset, reversed).header());
          }
        } else {
          (random.nextBoolean() ? unlocks : reversals).fetch(random.nextInt(8));
          merger.release().forEach(pending -> released.add(pending.content(DECODER)));
        }
      }

      assertThat(released).as("seed %d", seed).isEqualTo(published);
      assertThat(merger.position().reversals()).isEqualTo(reversals.records.size());
    }
  }

  private static final class Log {
    final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    final FetchBuffer buffer =
        new FetchBuffer(() -> CompletableFuture.completedFuture((long) records.size()));
    private int fetched;

    void append(long time, byte[] value, Header... headers) {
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
              new RecordHeaders(headers),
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
