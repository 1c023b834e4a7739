package dev.laurel.topology.task;

import static dev.laurel.topology.task.Zoo.NOON;
import static dev.laurel.topology.task.Zoo.fed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.wire.Pointer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JournalRecoveryTest {
  private static final long PLENTY = 1L << 30;
  private static final Duration LONG = Duration.ofDays(1);
  private static final SavePolicy NEVER_SAVE = new SavePolicy(-1, PLENTY, PLENTY, LONG, PLENTY);
  private static final Catalog CATALOG = catalog(10);
  private static final Catalog REWORDED = catalog(25);

  static LongStream seeds() {
    return LongStream.range(0, 30);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void cutAnywhereAndRestoredItPublishesWhatOneUnbrokenRunDoes(long seed) {
    var random = new Random(seed);
    var unbroken = new CrashingTask(CATALOG, 2, NEVER_SAVE);
    fill(unbroken, random);
    unbroken.process(Integer.MAX_VALUE).commit();

    long heap = random.nextBoolean() ? PLENTY : random.nextInt(20_000);
    var task =
        new CrashingTask(CATALOG, 2, new SavePolicy(1, PLENTY, random.nextInt(200), LONG, heap));
    task.log.records.addAll(unbroken.log.records);
    task.commands.clear();
    task.commands.addAll(unbroken.commands);
    task.restart();
    while (!task.isDone()) {
      switch (random.nextInt(6)) {
        case 0 -> task.restart();
        case 1, 2 -> task.process(1 + random.nextInt(12)).commit();
        default -> task.process(1 + random.nextInt(12));
      }
    }

    assertThat(sinks(unbroken)).contains("unlocks", "notices", "rejects");
    assertThat(task.published).isEqualTo(unbroken.published);
    assertThat(task.remarks).isEmpty();
  }

  @Test
  void eventWhoseFoldThrowsIsRejectedAndLeavesNoTrace() {
    var task = task(fed("ann", 1), fed("bob", 1), fed("bob", 2), fed("ann", 2));
    task.process(1).commit();

    task.fault = new StackOverflowError();
    task.process(2).commit().restart();
    task.process(1).commit();

    assertThat(sinks(task)).containsExactly("notices", "rejects", "notices", "unlocks");
  }

  @Test
  void failingStoreIsNotTheEventsFault() {
    var task = task(fed("ann", 1));
    task.fault = new ProcessorStateException("disk");

    assertThatThrownBy(() -> task.process(1)).hasMessageContaining("disk");
  }

  @Test
  void restoredJournalIsSavedBeforeAnotherBegins() {
    var task = task(fed("ann", 1));
    task.log.append(null, NOON);
    assertThat(task.process(1).commit().hasJournal()).isTrue();

    task.restart();

    assertThat(task.process(1).commit().hasJournal()).isFalse();
  }

  @Test
  void journalThatRetentionHasTakenIsReported() {
    var task = task(fed("ann", 1), fed("bob", 1), fed("bob", 2));
    task.process(2).commit().expire();
    task.restart();

    assertThat(task.remarks).singleElement().asString().contains("has lost events");
    assertThat(sinks(task.process(1).commit())).endsWith("unlocks");
  }

  private static CrashingTask task(Event... events) {
    var task = new CrashingTask(Zoo.catalog(), 1, NEVER_SAVE);
    Stream.of(events).forEach(event -> task.log.append(AvroForms.encode(event), NOON));
    return task;
  }

  private static List<String> sinks(CrashingTask task) {
    return task.published.stream().map(record -> record.split(" ", 2)[0]).toList();
  }

  private static Catalog catalog(int coins) {
    return Zoo.with(
        "keeper: {event: fed, tiers: [3, 10, 30], points: 9, reward: {coins: " + coins + "}}",
        "feast: {event: fed, sum: amount, target: 12, repeat: always, points: 9, reward: {coins: "
            + coins
            + "}}",
        "gourmet: {event: fed, distinct: item, target: 6}",
        "regular: {event: fed, per: item, target: 4, repeat: each}",
        "daily: {event: fed, period: day, target: 5, repeat: each}",
        "scorer: {event: unlock, sum: points, tiers: [40, 100]}");
  }

  /**
   * With all that a partition can hold: resends, late events, reused ids, other partitions'
   * players, garbage, pointers true and forged, and append times that step back.
   */
  private static void fill(CrashingTask task, Random random) {
    Command reworded = Zoo.deploy(new Commands(task.commands), REWORDED);
    task.commands.add(reworded);
    for (int i = 0; i < 500; i++) {
      long time = NOON + i * 1_000_000L;
      int kind = random.nextInt(30);
      long shift =
          kind == 1 ? -random.nextInt(200_000_000) : kind < 5 ? random.nextInt(5_000_000) : 0;
      var attributes = Map.of("item", "i" + random.nextInt(9), "amount", random.nextLong(5));
      var event =
          new Event(
              "e" + (kind == 5 ? i - random.nextInt(9) : i),
              "p" + random.nextInt(9),
              "fed",
              time + shift,
              Attributes.of(attributes));
      byte[] value =
          switch (i == 0 ? -1 : kind) {
            case 6 -> task.log.records.get(random.nextInt(i)).value();
            case 7 -> new byte[] {'?'};
            case 8 -> (i > 250 ? reworded.pointer() : new Pointer(1, "guess")).encode();
            default -> AvroForms.encode(event);
          };
      task.log.append(value, time - random.nextInt(3_000_000));
    }
  }
}
