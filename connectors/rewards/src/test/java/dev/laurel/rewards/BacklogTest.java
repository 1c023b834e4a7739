package dev.laurel.rewards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.rewards.Schedule.Batch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BacklogTest {
  private static final Duration INSTANT = Duration.ofNanos(1);
  private static final Duration NEVER = Duration.ofDays(1);
  private final UnavailableException forAnHour =
      new UnavailableException("Busy.", null, Duration.ofHours(1));

  @Test
  void outageParksNothingButOneUnlockThatAlwaysMeetsItIsParked() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, INSTANT), 2, NEVER));
    var lane = new Lane(0, Position.START);
    var down = new UnavailableException("Down.", null);
    backlog.add(lane, List.of(parcel(0, "ann")));
    for (int i = 0; i < 20; i++) {
      assertThat(backlog.failed(backlog.take(1), down).trouble()).isNull();
    }

    backlog.add(lane, LongStream.range(1, 9).mapToObj(i -> parcel(i, "bo")).toList());
    for (long next = 9; !backlog.isIdle(lane); next++) {
      Batch batch = backlog.take(1);
      if (batch.lines().get(0).player.equals("ann")) {
        if (backlog.failed(batch, down).retryIn().compareTo(NEVER) < 0) {
          backlog.add(lane, List.of(parcel(next, "p" + next)));
        }
      } else {
        backlog.succeeded(batch);
      }
    }
    assertThat(lane.lines()).singleElement().matches(line -> line.player.equals("ann"));
  }

  @Test
  @Timeout(10)
  void playerWhoIsToldToWaitAnHourKeepsNoOtherWaiting() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, INSTANT), 2, NEVER));
    var lane = new Lane(0, Position.START);
    backlog.add(lane, List.of(parcel(0, "ann"), parcel(1, "ann"), parcel(2, "bo")));

    assertThat(backlog.failed(backlog.take(1), forAnHour).retryIn()).hasHours(1);

    assertThat(backlog.take(1).lines().get(0).player).isEqualTo("bo");
  }

  @Test
  @Timeout(10)
  void runOfPlayersWhoAreToldToWaitDoesNotHideThatOthersGetThrough() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, NEVER), 2, NEVER));
    var lane = new Lane(0, Position.START);
    backlog.add(
        lane, LongStream.range(0, 100).mapToObj(i -> parcel(i, (i < 50 ? "x" : "p") + i)).toList());

    for (int paid = 0; paid < 50; ) {
      Batch batch = backlog.take(1);
      if (batch.lines().get(0).player.startsWith("x")) {
        backlog.failed(batch, forAnHour);
      } else {
        backlog.succeeded(batch);
        paid++;
      }
    }

    assertThat(lane.lines()).allMatch(line -> line.player.startsWith("x"));
  }

  @Test
  void destinationThatFailsForEveryoneIsLeftAloneAsLongAsItAsks() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, NEVER), 1, NEVER));
    var lane = new Lane(0, Position.START);
    backlog.add(lane, LongStream.range(0, 100).mapToObj(i -> parcel(i, "p" + i)).toList());
    var busy = new UnavailableException("Busy.", null, Duration.ofMillis(200));
    long began = System.nanoTime();

    for (int i = 0; i < 5; i++) {
      assertThat(backlog.failed(backlog.take(1), busy).trouble()).isNull();
    }

    assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThan(busy.retryAfter());
  }

  @Test
  void playerWhoWaitsDoesNotUseUpThePartitionsReadAhead() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, INSTANT), 2, NEVER));
    var lane = new Lane(0, Position.START);
    backlog.add(lane, LongStream.range(0, 3_000).mapToObj(i -> parcel(i, "ann")).toList());

    backlog.failed(backlog.take(1), forAnHour);

    assertThat(backlog.wantsMore(lane)).isTrue();
  }

  @Test
  void unlockThatMakesEachOfItsBatchesTimeOutIsFoundAndParked() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, INSTANT), 1, NEVER));
    var lane = new Lane(0, Position.START);
    backlog.add(lane, LongStream.range(0, 10).mapToObj(i -> parcel(i, "p" + i)).toList());

    for (int calls = 0; calls < 100 && !backlog.isIdle(lane); calls++) {
      Batch batch = backlog.take(10);
      if (batch.lines().stream().anyMatch(line -> line.player.equals("p4"))) {
        backlog.failed(batch, new UnavailableException("No answer.", null));
      } else {
        backlog.succeeded(batch);
      }
    }

    assertThat(lane.lines()).singleElement().matches(Line::isParked);
  }

  @Test
  void batchThatFailsIsSplitSoThatOnlyTheGuiltyIsParked() throws Exception {
    var backlog = new Backlog(new Patience(new Backoff(INSTANT, INSTANT), 1, NEVER));
    var lane = new Lane(0, Position.START);
    backlog.add(
        lane, List.of(parcel(0, "ann"), parcel(1, "bo"), parcel(2, "ann"), parcel(3, "bo")));

    var paid = new ArrayList<Long>();
    while (!backlog.isIdle(lane)) {
      Batch batch = backlog.take(10);
      List<Long> offsets = batch.parcels().stream().map(one -> one.message.offset()).toList();
      if (offsets.contains(0L)) {
        backlog.failed(batch, new IOException());
      } else {
        paid.addAll(offsets);
        backlog.succeeded(batch);
      }
    }
    assertThat(paid).containsExactly(1L, 3L);
  }

  /** Failures, handlers that finish in any order, and restarts from the last checkpoint. */
  @Test
  void cutAnywhereNothingIsLostOrReorderedAndACleanStopRepeatsNothing() throws Exception {
    for (int seed = 0; seed < 300; seed++) {
      new Story(seed, seed % 2 == 0).play();
    }
  }

  private static Parcel parcel(long offset, String player) {
    return new Parcel(
        offset + 1, new Message(false, offset, player, new byte[0]), before(offset + 1), null);
  }

  private static Position before(long offset) {
    return new Position(offset, Position.UNREAD, 0, offset);
  }

  private static final class Story {
    private final Random random;
    private final boolean crashes;
    private final List<String> log = new ArrayList<>();
    private final Map<Long, Entry.Held> held = new TreeMap<>();
    private final Set<Long> paid = new HashSet<>();
    private final List<Batch> running = new ArrayList<>();
    private Position bookmark = Position.START;
    private Backlog backlog;
    private Lane lane;
    private long read;

    Story(int seed, boolean crashes) {
      random = new Random(seed);
      this.crashes = crashes;
      random.ints(150, 0, 6).forEach(player -> log.add("p" + player));
    }

    void play() throws InterruptedException {
      restart();
      while (bookmark.unlocks() < log.size() || !held.isEmpty()) {
        int dice = random.nextInt(100);
        if (dice < 25 && read < log.size()) {
          backlog.add(lane, List.of(parcel(read, log.get((int) read++))));
        } else if (dice < 55 && lane.lines().stream().anyMatch(line -> line.out == 0)) {
          running.add(backlog.take(1 + random.nextInt(4)));
        } else if (dice < 85 && !running.isEmpty()) {
          finish(running.remove(random.nextInt(running.size())));
        } else if (dice >= 90 && dice < 98) {
          commit();
        } else if (dice >= 98) {
          restart();
        }
      }
      assertThat(paid).hasSize(log.size());
    }

    private void finish(Batch batch) {
      if (random.nextInt(3) == 0) {
        backlog.failed(
            batch, random.nextBoolean() ? new IOException() : new UnavailableException("", null));
        return;
      }
      for (Parcel parcel : batch.parcels()) {
        long offset = parcel.message.offset();
        long earlier = log.subList(0, (int) offset).lastIndexOf(parcel.message.player());
        assertThat(earlier < 0 || paid.contains(earlier)).as("in order").isTrue();
        assertThat(paid.add(offset) || crashes).as("once").isTrue();
      }
      backlog.succeeded(batch);
    }

    private void commit() {
      var changes = new HashMap<Entry.Key, Entry>();
      bookmark = backlog.checkpoint(lane, before(read), changes);
      changes.forEach((key, entry) -> held.compute(key.number(), (n, old) -> (Entry.Held) entry));
    }

    private void restart() {
      if (!crashes && backlog != null) {
        backlog.close(List.of(lane), Duration.ZERO);
        running.forEach(this::finish);
        commit();
      }
      running.clear();
      backlog = new Backlog(new Patience(new Backoff(INSTANT, INSTANT), 2, INSTANT));
      lane = new Lane(0, bookmark);
      read = bookmark.unlocks();
      backlog.add(lane, held.values().stream().map(Parcel::of).toList());
    }
  }
}
