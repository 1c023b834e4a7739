package dev.laurel.topology;

import static dev.laurel.topology.task.Zoo.NOON;
import static dev.laurel.topology.task.Zoo.fed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.command.Command;
import dev.laurel.log.decode.EventDecoder;
import dev.laurel.log.wire.Pointer;
import dev.laurel.schemas.Reject;
import dev.laurel.schemas.RejectReason;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.task.DrivenTask;
import dev.laurel.topology.task.Publisher;
import dev.laurel.topology.task.SavePolicy;
import dev.laurel.topology.task.Zoo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class PlayerTopologyTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final String ELSEWHERE =
      Stream.of("ann", "bob", "cy").filter(p -> Topics.partition(p, 4) != 0).findFirst().get();

  @Test
  void noticeAndUnlockAreKeyedByPlayerAndNumberedTogether() {
    try (var task = new DrivenTask(Zoo.catalog())) {
      task.send(fed("ann", 1)).send(fed("ann", 1)).send(json("ann", 2, ""));

      assertThat(task.keyedNotices())
          .extracting(notice -> notice.key, notice -> notice.value.getSequence())
          .containsExactly(tuple("ann", 1L));
      assertThat(task.keyedUnlocks())
          .extracting(u -> u.key, u -> u.value.getSequence(), u -> u.value.getEvent())
          .containsExactly(tuple("ann", 2L, "e2"));
    }
  }

  @Test
  void badRecordsAreSetAsideWithTheirReasonsAndTheRestGoOn() {
    try (var task = new DrivenTask(Zoo.catalog())) {
      task.send((byte[]) null).send("{oops".getBytes(UTF_8)).send("{}".getBytes(UTF_8));
      task.send(new byte[3 << 20], new byte[3 << 20], NOON);
      task.send(fed("ann", 1, Map.of("amount", "lots"))).send(fed("ann", 2));

      assertThat(task.rejects())
          .extracting(Reject::getOffset, Reject::getReason, Reject::getCounted, Reject::getPlayer)
          .containsExactly(
              tuple(0L, RejectReason.UNREADABLE, false, null),
              tuple(1L, RejectReason.UNREADABLE, false, null),
              tuple(2L, RejectReason.BROKEN_ENVELOPE, false, null),
              tuple(3L, RejectReason.TOO_LARGE, false, null),
              tuple(4L, RejectReason.BAD_ATTRIBUTE, true, "ann"));
      assertThat(task.unlocks()).hasSize(1);
    }
  }

  @Test
  void receiptIsTheGreatestAppendTimeSoFar() {
    var late = new Event("late", "ann", "fed", NOON + 2 * HOUR, Attributes.NONE);
    var later = new Event("later", "ann", "fed", NOON + 4 * HOUR, Attributes.NONE);
    try (var task = new DrivenTask(Zoo.catalog())) {
      task.send(null, AvroForms.encode(fed("bob", 1)), NOON + 2 * HOUR);
      task.send(null, AvroForms.encode(late), NOON).send(null, AvroForms.encode(later), NOON);

      assertThat(task.rejects())
          .extracting(Reject::getEvent, Reject::getReason, r -> r.getReceipt().toEpochMilli())
          .containsExactly(tuple("later", RejectReason.FUTURE_TIME, NOON + 2 * HOUR));
    }
  }

  @Test
  void misplacedEventIsCopiedHomeAndNotFolded() {
    try (var task = new DrivenTask(Zoo.catalog(), 4, SavePolicy.standard())) {
      task.send(json(ELSEWHERE, 1, "")).send(json(ELSEWHERE, 2, ""));

      assertThat(task.unlocks()).isEmpty();
      assertThat(task.appended.history())
          .hasSize(2)
          .first()
          .extracting(ProducerRecord::partition, ProducerRecord::key, ProducerRecord::value)
          .containsExactly(
              Topics.partition(ELSEWHERE, 4), Topics.key(ELSEWHERE), json(ELSEWHERE, 1, ""));
    }
  }

  @Test
  void copyOfTheLargestRecordStillFits() {
    byte[] padded = json(ELSEWHERE, 1, " ".repeat((1 << 20) - 100));
    try (var task = new DrivenTask(Zoo.catalog(), 4, SavePolicy.standard())) {
      byte[] copy = task.send(padded).appended.history().get(0).value();

      assertThat(copy).hasSizeLessThan(1000);
      assertThat(new EventDecoder().decode(copy)).isEqualTo(fed(ELSEWHERE, 1));
    }
  }

  @Test
  void nothingCommitsPastACopyThatTheClusterRefused() {
    try (var task = new DrivenTask(Zoo.catalog(), 4, SavePolicy.standard())) {
      task.appended.flushException = new IllegalStateException("no acknowledgement");

      assertThatThrownBy(() -> task.send(fed(ELSEWHERE, 1)))
          .hasRootCauseMessage("no acknowledgement");
    }
  }

  @Test
  void oversizedUnlockIsPaidWithoutItsContext() {
    try (var task = new DrivenTask(Zoo.with(Zoo.oversized("")))) {
      task.send(fed("ann", 1, Map.of("item", Zoo.WIDE)));

      assertThat(task.unlocks())
          .extracting(Unlock::getReward, Unlock::getContext)
          .containsExactly(tuple(Map.of("coins", 5L), Map.of()));
      assertThat(task.rejects()).singleElement().returns(true, Reject::getCounted);
    }
  }

  @Test
  void rewardThatNoUnlockCouldCarryIsRefusedAtTheStart() {
    var catalog = Zoo.with("tome: {event: fed, reward: {text: " + "x".repeat(200_000) + "}}");

    assertThatThrownBy(() -> Publisher.requireRoom(catalog)).hasMessageContaining("`tome`");
  }

  @Test
  void newRewardHoldsFromItsPointerOn() {
    try (var task = new DrivenTask(Zoo.catalog(100))) {
      Command raise = task.store(Zoo.catalog(250));
      task.send(fed("ann", 1)).send(fed("bob", 1)).send(fed("ann", 2));
      task.send(raise.pointer().encode()).send(fed("bob", 2));

      assertThat(coins(task)).containsExactly(100L, 250L);
      assertThat(task.rejects()).isEmpty();
    }
  }

  @Test
  void forgedPointerIsRejectedAndChangesNothing() {
    try (var task = new DrivenTask(Zoo.catalog(100))) {
      Command raise = task.store(Zoo.catalog(250));
      task.send(new Pointer(1, "guess").encode()).send(new Pointer(-1, raise.token()).encode());
      task.send(new Pointer((1L << 32) + 1, raise.token()).encode());
      task.send(fed("ann", 1)).send(fed("ann", 2));

      assertThat(coins(task)).containsExactly(100L);
      assertThat(task.rejects())
          .hasSize(3)
          .allMatch(reject -> reject.getReason() == RejectReason.RESERVED_TYPE);
    }
  }

  @Test
  void replayedPointerRollsNothingBack() {
    try (var task = new DrivenTask(Zoo.catalog(100))) {
      Command raise = task.store(Zoo.catalog(250));
      task.send(task.store(Zoo.catalog(500)).pointer().encode()).send(raise.pointer().encode());
      task.send(fed("ann", 1)).send(fed("ann", 2));

      assertThat(coins(task)).containsExactly(500L);
    }
  }

  @Test
  void taskWritesOnceThePointerThatADeadSenderLeftOut() {
    try (var task = new DrivenTask(Zoo.catalog())) {
      task.pass(Duration.ofSeconds(10));

      assertThat(task.appended.history())
          .extracting(ProducerRecord::partition, ProducerRecord::value)
          .containsExactly(tuple(0, task.commands.get(0).pointer().encode()));
    }
  }

  private static List<Object> coins(DrivenTask task) {
    return task.unlocks().stream().map(unlock -> unlock.getReward().get("coins")).toList();
  }

  private static byte[] json(String player, int number, String padding) {
    return "{\"id\": \"e%d\", \"player\": \"%s\", \"type\": \"fed\", \"time\": %d%s}"
        .formatted(number, player, NOON + number, padding)
        .getBytes(UTF_8);
  }
}
