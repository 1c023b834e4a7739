package dev.laurel.connectors;

import static dev.laurel.schemas.NoticeKind.PROGRESS;
import static dev.laurel.schemas.NoticeKind.RELOCKED;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.broker.TestBroker;
import dev.laurel.rewards.FailedAttempt;
import dev.laurel.rewards.Handler;
import dev.laurel.rewards.On;
import dev.laurel.rewards.Parked;
import dev.laurel.rewards.Parking;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.rewards.Subscription;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.Reversals;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RewardConsumerIT {
  private final List<String> paid = new CopyOnWriteArrayList<>();
  private final List<FailedAttempt> failures = new CopyOnWriteArrayList<>();
  private final Set<String> unpayable = ConcurrentHashMap.newKeySet();
  private final Handler<Unlock> pay =
      unlock -> {
        if (unpayable.contains(unlock.getId())) {
          throw new IOException("The inventory is full.");
        }
        paid.add(unlock.getId());
      };

  @AutoClose private UnlockTopic topic;
  private Parking parking;

  @BeforeEach
  void createTopic() throws Exception {
    topic = new UnlockTopic();
    parking = Parking.of(topic.game(), topic.group(), TestBroker.clientSettings());
  }

  @Test
  void abortedUnlockAndRepeatedIdAreNotPaidWhateverTheSettingsSay() {
    topic.abort("ann-aborted");
    topic.commit("ann-1", "ann-1", "ann-2");
    var careless = Map.of("isolation.level", "read_uncommitted", "auto.offset.reset", "latest");
    catchUp(consumer().kafkaSettings(careless).subscribe(pay));

    topic.commit("ann-2", "ann-1", "ann-3");
    catchUp(consumer().subscribe(pay));

    assertThat(paid).containsExactly("ann-1", "ann-2", "ann-3");
  }

  @Test
  void parkedUnlockHoldsBackOnlyItsPlayerAcrossRestartsUntilItIsSentAgain() {
    var toasted = new CopyOnWriteArrayList<String>();
    Subscription toast = On.reward("coins").call(unlock -> toasted.add(unlock.getId()));
    unpayable.add("ann-1");
    topic.commit("ann-1", "cy-1", "ann-2", "cy-2");
    catchUp(consumer().subscribe(toast).subscribe(pay));
    assertThat(failures).extracting(FailedAttempt::parked).containsExactly(false, false, true);

    topic.commit("ann-3", "cy-3");
    Subscription toastAgain = On.reward("coins").call(unlock -> toasted.add(unlock.getId()));
    try (var rewards = consumer().subscribe(toastAgain).subscribe(pay).start()) {
      until(rewards::isCaughtUp);
      assertThat(paid).containsExactly("cy-1", "cy-2", "cy-3");
      List<Parked> parked = rewards.parking().list();
      assertThat(parked)
          .extracting(
              one -> one.unlock().getId(), Parked::attempts, Parked::waiting, Parked::reason)
          .containsExactly(tuple("ann-1", 4, 2, "java.io.IOException: The inventory is full."));

      unpayable.clear();
      rewards.parking().resend(parked);
      awaitPaid("ann-3");
    }
    assertThat(paid).endsWith("ann-1", "ann-2", "ann-3").hasSize(6);
    assertThat(toasted).containsExactlyInAnyOrderElementsOf(paid);
    assertThat(parking.list()).isEmpty();
  }

  @Test
  void recordThatCannotBeReadIsParkedAndCanBeSkippedWhileNoConsumerRuns() {
    topic.commitBytes("ann", new byte[] {(byte) 0xC3, 1, 0, 0, 0, 0, 0, 0, 0, 0});
    topic.commit("ann-1", "cy-1");
    catchUp(consumer().subscribe(pay));
    Parked parked = parking.list().get(0);
    assertThat(parked.unlock()).isNull();
    assertThat(paid).containsExactly("cy-1");

    parking.skip(parked);
    catchUp(consumer().subscribe(pay));

    assertThat(paid).containsExactly("cy-1", "ann-1");
    assertThat(parking.list()).isEmpty();
  }

  @Test
  void registryThatIsDownPausesTheConsumerAndParksNothing() {
    var warnings = new CopyOnWriteArrayList<String>();
    String nowhere = "127.0.0.1:" + TestBroker.freePort();
    topic.commitBytes(
        "ann", new UnlockSerde(new Encoding.Registered(7)).encode(topic.unlock("ann-1")));
    var settings = Map.of("schema.registry.url", "http://" + nowhere);
    try (var rewards =
        consumer().kafkaSettings(settings).onWarning(warnings::add).subscribe(pay).start()) {
      until(() -> warnings.stream().filter(warning -> warning.contains(nowhere)).count() >= 2);
    }
    assertThat(failures).isEmpty();
    assertThat(paid).isEmpty();

    catchUp(consumer().subscribe(pay));
    assertThat(paid).containsExactly("ann-1");
  }

  @Test
  void backlogOfAParkedPlayerHoldsUpNoOtherAndIsPaidInOrderAfterARestart() {
    String[] backlog = IntStream.range(0, 60).mapToObj(i -> "ann-" + i).toArray(String[]::new);
    unpayable.add("ann-0");
    topic.commit(backlog);
    try (var rewards = consumer().holdBytes(2_000).subscribe(pay).start()) {
      until(() -> !parking.list().isEmpty());
      topic.commit("cy-1");
      awaitPaid("cy-1");
    }

    try (var rewards = consumer().holdBytes(2_000).subscribe(pay).start()) {
      topic.commit("cy-2");
      awaitPaid("cy-2");
      until(() -> parking.list().size() == 1);
      assertThat(parking.list().get(0).waiting()).isEqualTo(59);

      unpayable.clear();
      parking.resend(parking.list());
      awaitPaid("ann-59");
    }
    assertThat(paid).hasSize(62).endsWith(backlog);
  }

  private RewardConsumerBuilder withTakeBacks() {
    return consumer()
        .subscribe(On.reward("coins").call(pay))
        .subscribe(On.takeBack(On.reward("coins")).call(one -> paid.add(one.getId())));
  }

  @Test
  void takeBackWaitsBehindItsParkedUnlockAndComesBeforeTheNextPayment() {
    unpayable.add("ann-1");
    Unlock unwanted = topic.unlock("ann-hat");
    unwanted.setReward(Map.of("hat", true));
    topic.publish(
        List.of(
            topic.unlock("ann-1"),
            unwanted,
            topic.takeBack("ann-1"),
            Reversals.takeBack(unwanted, Instant.EPOCH, 7),
            topic.unlock("ann-2"),
            topic.takeBack("cy-unpublished")));
    catchUp(withTakeBacks());
    assertThat(paid).containsExactly("take-back-cy-unpublished");

    unpayable.clear();
    catchUp(withTakeBacks());
    catchUp(withTakeBacks());
    assertThat(paid)
        .containsExactly("take-back-cy-unpublished", "ann-1", "take-back-ann-1", "ann-2");
  }

  @Test
  void unlockThatWasSkippedIsNotTakenBack() {
    unpayable.add("ann-1");
    topic.commit("ann-1");
    catchUp(withTakeBacks());
    parking.skip(parking.list().get(0));
    catchUp(withTakeBacks());

    topic.publish(List.of(topic.takeBack("ann-1"), topic.unlock("ann-2")));
    catchUp(withTakeBacks());
    assertThat(paid).containsExactly("ann-2");
  }

  @Test
  void eraseDropsWhatIsParkedAndANewGroupGetsOnlyThePlayersLaterUnlocks() {
    unpayable.add("ann-1");
    topic.publish(List.of(topic.unlock("ann-1"), topic.unlock("ann-2"), topic.takeBack("ann-2")));
    Subscription erases = On.erase().call(erase -> paid.add("erased " + erase.getPlayer()));
    try (var rewards = withTakeBacks().subscribe(erases).start()) {
      until(() -> !parking.list().isEmpty());
      topic.publish(List.of(topic.erase("ann"), topic.unlock("ann-3")));
      awaitPaid("ann-3");
    }
    assertThat(paid).containsExactly("erased ann", "ann-3");
    assertThat(parking.list()).isEmpty();

    paid.clear();
    unpayable.clear();
    catchUp(
        RewardConsumer.builder(topic.game(), topic.group() + "2")
            .kafkaSettings(TestBroker.clientSettings())
            .subscribe(pay));
    assertThat(paid).containsExactly("ann-3");
  }

  @Test
  void groupWhoseOffsetsHaveExpiredPaysNothingAgainButOneSetBackByHandDoes() throws Exception {
    topic.commit("ann-1", "ann-2");
    catchUp(consumer().subscribe(pay));

    topic.admin.deleteConsumerGroups(List.of(topic.group())).all().get();
    topic.commit("ann-3");
    catchUp(consumer().subscribe(pay));
    assertThat(paid).containsExactly("ann-1", "ann-2", "ann-3");

    var first = new TopicPartition(topic.topics.unlocks(), 0);
    topic
        .admin
        .alterConsumerGroupOffsets(topic.group(), Map.of(first, new OffsetAndMetadata(1)))
        .all()
        .get();
    catchUp(consumer().subscribe(pay));
    assertThat(paid).containsExactly("ann-1", "ann-2", "ann-3", "ann-2", "ann-3");
  }

  @Test
  void groupWhoseStateTopicWasDeletedRefusesToGuess() throws Exception {
    unpayable.add("ann-1");
    topic.commit("ann-1", "cy-1");
    catchUp(consumer().subscribe(pay));
    String state = topic.game() + ".rewards." + topic.group() + ".state";
    topic.admin.deleteTopics(List.of(state)).all().get();
    until(() -> !topic.admin.listTopics().names().get().contains(state));

    RewardConsumer rewards = consumer().subscribe(pay).start();

    until(() -> rewards.stopped().isDone());
    assertThatThrownBy(rewards::close).hasMessageContainingAll(state, "--reset-offsets");
    assertThat(paid).containsExactly("cy-1");
  }

  @Test
  void handlersComeAndGoWhileItRunsAndNoticesKeepTheirPlaceAmongUnlocks() {
    Subscription wallet = On.everyUnlock().call(pay);
    topic.publish(List.of(topic.notice("ann", RELOCKED)));
    topic.commit("ann-1");
    try (var rewards = consumer().subscribe(wallet).start()) {
      awaitPaid("ann-1");
      assertThat(rewards.unsubscribe(wallet)).isTrue();
      topic.commit("ann-2");
      until(() -> !failures.isEmpty());
      assertThat(paid).containsExactly("ann-1");

      rewards.subscribe(wallet);
      awaitPaid("ann-2");
      rewards.subscribe(On.notice(RELOCKED).call(notice -> paid.add("relocked")));
      topic.publish(List.of(topic.notice("ann", RELOCKED)));
      awaitPaid("relocked");
      topic.publish(
          List.of(
              topic.unlock("ann-3"),
              topic.notice("ann", PROGRESS),
              topic.notice("ann", RELOCKED),
              topic.unlock("ann-4")));
      awaitPaid("ann-4");
    }
    assertThat(paid).containsExactly("ann-1", "ann-2", "relocked", "ann-3", "relocked", "ann-4");
  }

  @Test
  void slowPlayerKeepsNoOtherWaiting() {
    var lastOfCy = new CountDownLatch(1);
    topic.commit("ann-1", "ann-2", "cy-1", "cy-2");

    catchUp(
        consumer()
            .concurrency(4)
            .subscribe(On.unlock(u -> u.getId().equals("ann-1")).call(u -> lastOfCy.await()))
            .subscribe(pay)
            .subscribe(On.unlock(u -> u.getId().equals("cy-2")).call(u -> lastOfCy.countDown())));

    assertThat(paid).containsExactly("cy-1", "cy-2", "ann-1", "ann-2");
  }

  @Test
  void errorInAHandlerStopsTheConsumerAndLosesNothing() {
    topic.commit("ann-1", "ann-2");
    Handler<Unlock> broken =
        unlock -> {
          throw new NoClassDefFoundError("Inventory");
        };
    RewardConsumer first =
        consumer()
            .subscribe(On.unlock(unlock -> unlock.getId().equals("ann-2")).call(broken))
            .subscribe(pay)
            .start();
    until(() -> first.stopped().isDone());
    assertThatThrownBy(first::close).hasCauseInstanceOf(NoClassDefFoundError.class);

    catchUp(consumer().subscribe(pay));
    assertThat(paid).containsExactly("ann-1", "ann-2");
  }

  @Test
  void partitionsMoveBetweenConsumersWithWhatIsParkedAndWithoutPayingTwice() {
    var sharedWith = new CopyOnWriteArrayList<String>();
    int[] rounds = {0};
    unpayable.addAll(List.of("ann-0", "bo-0"));
    try (var first = consumer().subscribe(pay).start()) {
      topic.commit("ann-0", "bo-0");
      until(() -> parking.list().size() == 2);
      try (var second =
          consumer().subscribe(pay).subscribe(u -> sharedWith.add(u.getId())).start()) {
        until(
            () -> {
              int round = ++rounds[0];
              topic.commit("ann-" + round, "bo-" + round, "cy-" + round, "di-" + round);
              return !sharedWith.isEmpty();
            });
      }
      assertThat(paid).noneMatch(id -> id.startsWith("ann") || id.startsWith("bo"));
      unpayable.clear();
      parking.resend(parking.list());
      until(() -> paid.size() >= 4 * rounds[0] + 2);
    }
    assertThat(paid).doesNotHaveDuplicates();
    for (String player : List.of("ann-", "bo-")) {
      assertThat(paid.stream().filter(id -> id.startsWith(player)))
          .containsExactlyElementsOf(
              IntStream.rangeClosed(0, rounds[0]).mapToObj(round -> player + round).toList());
    }
  }

  @Test
  void consumerWithoutAHandlerOrWithAnUnusableGroupDoesNotStart() {
    assertThatThrownBy(consumer()::start).hasMessageContaining("Subscribe a handler");
    assertThatThrownBy(() -> RewardConsumer.builder("zoo", "my group"))
        .hasMessageContaining("`my group` cannot name a group");
  }

  private RewardConsumerBuilder consumer() {
    return topic.consumer().parkAfter(3).onFailure(failures::add);
  }

  private static void catchUp(RewardConsumerBuilder consumer) {
    try (RewardConsumer rewards = consumer.start()) {
      until(() -> rewards.isCaughtUp() || rewards.stopped().isDone());
    }
  }

  private void awaitPaid(String id) {
    until(() -> paid.contains(id));
  }

  private static void until(Callable<Boolean> condition) {
    patiently().until(condition);
  }
}
