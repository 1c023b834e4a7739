package dev.laurel.recovery;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.recovery.Mirror.TIMESTAMPS;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Range;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A game whose topics are not those it had is refused, until it is folded again from a true log.
 */
class RecoveryIT {

  @TempDir private Path folder;
  @AutoClose private Range range;
  private LiveGame game;
  private Topics topics;

  @BeforeEach
  void open() throws IOException {
    range = new Range(folder);
    game = range.live;
    topics = game.topics;
    range.keep("pair", "{event: threw, target: 2, repeat: always}");
  }

  @Test
  void mirrorIsRefusedAndOnceRecoveredGivesTheSameUnlocks() throws IOException {
    range.keep("race", "{event: threw, where: item == 'dart', first: 1}");
    Pipeline original = range.start(Map.of());
    // The first to arrive wins, though the other's clock is earlier.
    throwLive("zed", 2);
    game.awaitUnlocks(1);
    throwLive("ann", 1);
    range.send("bob", "ball", 3);
    range.deploy("veteran", "{event: threw, target: 3}", "--already-paid", "--no-forecast");
    range.succeed("rebuild", "--wait");
    range.succeed("grant", "--player=cy", "--achievement=pair", "--reason=ticket", "--wait");
    List<String> paid = unlocks();
    original.close();

    mirror("CreateTime");
    assertThatThrownBy(() -> range.start(Map.of())).hasMessageContaining("laurel recover");
    assertThat(eventsSetting(TIMESTAMPS)).isEqualTo("CreateTime");
    assertThat(range.run("recover").err()).contains("Nothing was changed");
    range.succeed("recover", "--yes");
    range.start(Map.of());
    range.send("bob", "ball", 1);

    assertThat(paid).hasSize(3).anyMatch(unlock -> unlock.contains("zed race"));
    assertThat(unlocks()).containsAll(paid).hasSize(4).anyMatch(one -> one.endsWith("bob pair t4"));
    assertThat(eventsSetting(TIMESTAMPS)).isEqualTo("LogAppendTime");
  }

  @Test
  void deployThatWasRolledBackInTimeAndARecordThatWasSetAsidePayNothingAfterARecovery()
      throws IOException {
    Pipeline first = range.start(Map.of());
    range.send("ann", "ball", 2);
    first.close();
    throwLive("bob", 1);
    throwLive("bob", 2);
    range.succeed("set-aside", "--player=bob", "--event=l2");
    Path pair = range.draft("twice", "{event: threw, target: 2, points: 7}");
    assertThat(range.succeed("plan", pair).out()).containsPattern("twice +1 +1 +7");
    assertThat(range.succeed("explain", "--player=bob", "--achievement=pair").out())
        .contains("At 1 of 2")
        .doesNotContain("l2");
    // No slice of its backfill comes between the two pointers.
    range.succeed("deploy", range.draft("jackpot", "{event: threw}"), "--yes", "--no-forecast");
    range.succeed("deploy", range.draft(), "--yes", "--no-forecast");
    Pipeline second = range.start(Map.of());
    range.send("cy", "ball", 2);
    List<String> paid = unlocks();
    second.close();

    range.succeed("recover", "--yes");
    range.start(Map.of());
    range.send("ann", "ball", 1);
    patiently().until(() -> unlocks().containsAll(paid));

    assertThat(unlocks())
        .hasSameSizeAs(paid)
        .map(one -> one.split(" ", 2)[1])
        .containsExactlyInAnyOrder("ann pair t2", "cy pair t2");
  }

  @Test
  void mirrorWithNewReceiptsOrWithoutCommandsIsRefused() throws IOException {
    range.start(Map.of()).close();

    mirror("LogAppendTime");
    assertThatThrownBy(() -> range.start(Map.of())).hasMessageContaining("laurel recover");
    assertThat(range.run("recover", "--yes").err()).contains("stamped it anew");

    Mirror.delete(game.admin, List.of(topics.commands()));
    assertThatThrownBy(() -> range.start(Map.of())).hasMessageContaining("lost its commands");
  }

  @Test
  void lostChangelogStopsTheGameUntilItIsRecovered() throws IOException {
    Pipeline running = range.start(Map.of());
    range.send("ann", "ball", 3);
    assertThat(range.run("recover", "--yes").err()).contains("Stop every instance");

    Mirror.delete(game.admin, List.of(game.changelog()));
    patiently()
        .untilAsserted(
            () -> assertThatThrownBy(running::check).hasMessageContaining(game.changelog()));
    running.close();
    assertThatThrownBy(() -> range.start(Map.of())).hasMessageContaining(game.changelog());

    range.succeed("recover", "--yes");
    range.start(Map.of());
    range.send("ann", "ball", 1);

    assertThat(range.unlocks("pair")).extracting(Unlock::getEvent).containsExactly("t2", "t4");
  }

  @Test
  void groupThatIsAheadOfTheStateSkipsNothing() throws IOException {
    Pipeline first = range.start(Map.of());
    patiently().until(() -> game.committed().size() == 2);
    first.close();
    throwLive("ann", 1);
    var ahead = new HashMap<>(game.committed());
    ahead.replaceAll((partition, at) -> new OffsetAndMetadata(at.offset() + 1));
    ahead.keySet().removeIf(one -> one.partition() != Topics.partition("ann", 2));
    await(game.admin.alterConsumerGroupOffsets(InternalNames.group(topics.game()), ahead).all());

    Pipeline second = range.start(Map.of());
    throwLive("ann", 2);

    patiently()
        .untilAsserted(
            () -> assertThatThrownBy(second::check).hasMessageContaining("move it back"));
  }

  private void throwLive(String player, int number) {
    game.send(
        player,
        "{\"id\": \"l%d\", \"player\": \"%s\", \"type\": \"threw\", \"time\": %d, \"item\": \"dart\"}"
            .formatted(number, player, 1_700_000_000 + number));
    game.flush();
  }

  private List<String> unlocks() {
    return game.awaitUnlocks(0).stream()
        .map(
            u ->
                "%s %s %s %s".formatted(u.getId(), u.getPlayer(), u.getAchievement(), u.getEvent()))
        .toList();
  }

  /** A stretch comes twice. */
  private void mirror(String timestamps) {
    var records = new ArrayList<>(game.read(topics.commands()));
    records.addAll(game.read(topics.events()));
    records.addAll(List.copyOf(records.subList(records.size() / 2, records.size())));
    Mirror.replace(TestBroker.clientSettings(), topics, timestamps, records);
  }

  private String eventsSetting(String name) {
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, topics.events());
    return await(game.admin.describeConfigs(List.of(topic)).all()).get(topic).get(name).value();
  }
}
