package dev.laurel.cli.operate;

import static dev.laurel.cli.Realm.playerIn;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Realm;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.task.Settlement;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One game on two instances, whose waits run side by side. After its first seconds, no event comes.
 */
class RacesIT {
  private static final Duration LAG = Duration.ofSeconds(30);
  private static final String BEHIND = playerIn(0);
  private static final String ANN = playerIn(1);
  private static final String FAST = playerIn(2);
  private static final String SLOW = playerIn(3);

  @TempDir static Path folder;
  private static Realm realm;
  private static Instant midnight;
  private static Instant stood;
  private static List<Unlock> paidWhileBehind;

  @BeforeAll
  static void play() throws Exception {
    midnight = Instant.now().plusSeconds(40).truncatedTo(ChronoUnit.SECONDS);
    realm =
        new Realm(
            folder,
            """
            calendar: {day_starts: "%s"}
            achievements:
              killer: {event: kill}
              first-blood: {event: kill, per: match, repeat: each, first: 1}
              sentry: {event: stood, hold: 36s}
              daily: {event: stood, period: day, rank: {places: 2}}
            """
                .formatted(LocalTime.ofInstant(midnight, ZoneOffset.UTC)));
    List<Pipeline> both = List.of(realm.start(Realm.PARTITIONS), realm.start(Realm.PARTITIONS));
    try (var producer = transactional()) {
      // Readers of committed records see nothing of a partition beyond an open transaction.
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(realm.live.topics.events(), 0, null, new byte[0])).get();
      Instant caughtUp = Instant.now().plus(LAG);

      playLateWinner();
      playWrongClocks();
      stood = Instant.now().truncatedTo(ChronoUnit.MILLIS);
      List.of(ANN, ANN, FAST).forEach(player -> realm.send(player, "stood", "", stood));
      realm.live.flush();

      patiently().until(() -> both.stream().allMatch(instance -> instance.tasks() > 0));
      patiently().until(() -> Instant.now().isAfter(caughtUp));
      paidWhileBehind = realm.live.awaitUnlocks(3);
      producer.abortTransaction();
    }
    patiently().until(() -> realm.unlocks("daily").size() + realm.unlocks("sentry").size() >= 4);
    realm.awaitSettled();
  }

  private static KafkaProducer<byte[], byte[]> transactional() {
    var settings = new HashMap<>(TestBroker.clientSettings());
    settings.put("transactional.id", realm.live.topics.game());
    settings.put("transaction.timeout.ms", 300_000);
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  private static void playLateWinner() {
    kill(BEHIND, "lag", Duration.ZERO);
    kill(ANN, "lag", Duration.ZERO);
  }

  private static void playWrongClocks() {
    Duration fast = Duration.ofMinutes(59);
    Duration slow = Duration.ofDays(-365);
    kill(FAST, "fast first", fast);
    kill(ANN, "fast first", Duration.ZERO);
    kill(ANN, "slow last", Duration.ZERO);
    Instant outOfReach = Instant.now().plusMillis(realm.catalog.settle() + 10);
    patiently().until(() -> Instant.now().isAfter(outOfReach));
    kill(SLOW, "slow last", slow);
  }

  /** Returns in a later millisecond than the event was stored in. */
  private static void kill(String player, String match, Duration clockError) {
    realm.send(player, "kill", match, Instant.now().plus(clockError));
    realm.live.flush();
    long stored = System.currentTimeMillis();
    patiently().until(() -> System.currentTimeMillis() > stored);
  }

  @AfterAll
  static void stop() {
    realm.close();
  }

  @Test
  void partitionThirtySecondsBehindHoldsRacesBackAndStillWins() {
    assertThat(paidWhileBehind)
        .extracting(Unlock::getAchievement, Unlock::getPlayer)
        .containsExactlyInAnyOrder(
            tuple("killer", ANN), tuple("killer", FAST), tuple("killer", SLOW));
    assertThat(realm.winners("first-blood", "lag")).containsExactly(BEHIND);
  }

  @Test
  void clockThatIsAnHourFastLosesNothingAndOneAYearSlowGainsOnlySettle() {
    assertThat(realm.winners("first-blood", "fast first")).containsExactly(FAST);
    assertThat(realm.winners("first-blood", "slow last")).containsExactly(ANN);
  }

  @Test
  void holdAndDayEndThoughNoEventComes() {
    assertThat(realm.unlocks("daily"))
        .extracting(Unlock::getPlayer, Unlock::getPlace, Unlock::getTime, Unlock::getEvent)
        .containsExactlyInAnyOrder(tuple(ANN, 1, midnight, null), tuple(FAST, 2, midnight, null));
    assertThat(realm.unlocks("sentry"))
        .allMatch(unlock -> !unlock.getTime().isBefore(stood.plusSeconds(36)))
        .extracting(Unlock::getPlayer)
        .containsExactlyInAnyOrder(ANN, FAST);
  }

  @Test
  void exportedLogReplaysToTheSameWinners() {
    realm.assertThatItsExportReplaysToWhatWasPaid();
  }

  @Test
  void contributionsAreDeletedOnceTheyAreSaved() {
    String topic = Settlement.topic(realm.live.topics);
    patiently().until(() -> realm.live.read(topic).isEmpty());
  }
}
