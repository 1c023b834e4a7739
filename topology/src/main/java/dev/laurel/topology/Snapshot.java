package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.Author;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.CommandLog;
import dev.laurel.history.log.Commands;
import dev.laurel.history.log.Entry;
import dev.laurel.history.log.LogReader;
import dev.laurel.history.log.Pointer;
import dev.laurel.history.log.ResultSeal;
import dev.laurel.history.replay.Scratch;
import dev.laurel.schemas.Topics;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a game's state, restored from its changelogs into a temporary folder. It needs no
 * running instance and changes nothing in the cluster. For one thread.
 */
public final class Snapshot implements AutoCloseable {
  private static final int SLICE = 10_000;

  private final Map<String, Object> cluster;
  private final Topics topics;
  private final CommandLog log;
  private final Scratch scratch;
  private final long heapBytes = Runtime.getRuntime().maxMemory() / 4;
  private final KnownCommands known;
  private final int partitions;
  private final DoubleConsumer onProgress;
  private @Nullable Commands rehearsed;

  /**
   * The game must have a command.
   *
   * @param onProgress is told now and then how much is done, from 0 to 1. It may throw to cancel
   */
  public Snapshot(
      Map<String, Object> cluster,
      Topics topics,
      Map<String, CustomMeasure> plugins,
      Path scratchParent,
      DoubleConsumer onProgress) {
    this.cluster = cluster;
    this.topics = topics;
    this.onProgress = onProgress;
    scratch = new Scratch(scratchParent);
    log = new CommandLog(cluster, topics);
    try {
      Command.Deploy deploy = log.read().deploy();
      partitions = deploy.partitions();
      known =
          new KnownCommands(
              () -> rehearsed == null ? log.read() : rehearsed, deploy.load(plugins), plugins);
      known.refresh();
    } catch (RuntimeException failure) {
      log.close();
      throw failure;
    }
  }

  /** The one in force. */
  public Catalog catalog() {
    return known.catalog();
  }

  /** Visits every player as of the log's present end, a partition at a time. Ask once. */
  public void forEachPlayer(Consumer<PlayerStage.Summary> visitor) {
    for (int number = 0; number < partitions; number++) {
      new PlayersCopy(number).stage.stage().forEachPlayer(visitor);
      onProgress.accept((number + 1.0) / partitions);
    }
  }

  /**
   * Visits everyone's progress in the ordered achievements, as far as they are settled. Ask once.
   */
  public void forEachOrdered(long now, Consumer<Progress> visitor) {
    for (int number = 0; catalog().anyOrdered() && number < partitions; number++) {
      restoreOrdered(number, result -> {}).standings(catalog()).forEachProgress(now, visitor);
    }
  }

  /**
   * Carries out a deploy on the copy, and gives the unlocks that its backfill would publish. Ask
   * once.
   *
   * @param next seated {@linkplain Catalog#after after} the {@link #catalog}
   */
  public void rehearse(Catalog next, Consumer<Unlock> unlocks) {
    if (!next.roster().refoldsAny()) {
      return;
    }
    Commands stored = known.upTo(0);
    Command.Deploy deploy = stored.nextDeploy(next, Author.UNKNOWN, false);
    rehearsed = stored.followedBy(deploy);
    known.refresh();
    var results = new ArrayDeque<Result>();
    var ordered = new ArrayList<OrderedStage>();
    for (int number = 0;
        next.tracks().contains(next.roster().edition()) && number < partitions;
        number++) {
      ordered.add(restoreOrdered(number, results::add));
      relieve(ordered.get(number), 0);
    }
    results.clear();
    var players = new ArrayList<PlayersCopy>();
    long now = System.currentTimeMillis();
    for (int number = 0; number < partitions; number++) {
      var copy = new PlayersCopy(number);
      copy.rehearse(deploy, now, ordered, unlocks);
      players.add(copy);
    }
    for (int round = 0; !ordered.isEmpty() && round < Settlement.rounds(next); round++) {
      now += next.settle() + 1;
      for (PlayersCopy copy : players) {
        copy.tellClock(now);
      }
      ordered.forEach(stage -> settle(stage, results, players));
    }
  }

  private void settle(OrderedStage stage, Queue<Result> results, List<PlayersCopy> players) {
    for (boolean more = true; more; ) {
      more = stage.release(SLICE);
      for (Result result = results.poll(); result != null; result = results.poll()) {
        players.get(Topics.partition(result.player(), partitions)).accept(result);
      }
      relieve(stage, heapBytes / partitions);
      onProgress.accept(1);
    }
  }

  private static void relieve(OrderedStage stage, long room) {
    if (stage.weight() > room) {
      stage.save();
      stage.shrinkTo(room / 2);
    }
  }

  private OrderedStage restoreOrdered(int number, Consumer<Result> results) {
    Store store = scratch.store(partitions + number);
    Stretches contributions = Stretches.of(cluster, Contributions.topic(topics));
    long restoredTo = 0;
    // The journal is deleted once it has been saved, and then the changelog has what it held.
    for (int attempt = 0; attempt < 3; attempt++) {
      restoredTo = restore(Stages.ORDERED, number, restoredTo, store);
      var stage = new OrderedStage(known::edition, store, number, partitions, results);
      if (Bookmark.read(store)
          .readJournal(contributions, number, record -> hold(stage, record.value()))) {
        while (stage.release(SLICE)) {
          relieve(stage, heapBytes);
        }
        return stage;
      }
    }
    throw PipelineException.failure(
        Contributions.topic(topics) + " has lost records that the ordered stage needs.");
  }

  private static void hold(OrderedStage stage, byte[] batch) {
    if (batch.length > 0) {
      stage.accept(batch);
    }
  }

  /**
   * Reads twice, since a value that is compacted away during the first pass has a newer one behind
   * it.
   */
  private long restore(String stage, int number, long from, Store store) {
    Consumer<ConsumerRecord<byte[], byte[]>> keep =
        record -> {
          if (record.value() == null) {
            store.delete(record.key());
          } else {
            store.put(record.key(), record.value());
          }
        };
    try (var changelog =
        new LogReader(cluster, Pipeline.group(topics.game()) + "-" + stage + "-changelog")) {
      long first = changelog.readBetween(number, from, Long.MAX_VALUE, keep);
      return changelog.readBetween(number, first, Long.MAX_VALUE, keep);
    } catch (UnknownTopicOrPartitionException neverFolded) {
      return from;
    }
  }

  @Override
  public void close() {
    log.close();
    scratch.close();
  }

  /** One partition of the player stage, brought to the end of the log. */
  private final class PlayersCopy {
    private final int number;
    private final Bookmark bookmark;
    private final JournaledStage stage;
    private List<OrderedStage> ordered = List.of();
    private Consumer<Unlock> unlocks = unlock -> {};

    PlayersCopy(int number) {
      this.number = number;
      Store store = scratch.store(number);
      restore(Stages.PLAYERS, number, 0, store);
      bookmark = Bookmark.read(store);
      Stretches events = Stretches.of(cluster, topics.events());
      var partition = new Partition(topics, number, known, events, remark -> {});
      stage = new JournaledStage(known, store, bookmark, partition, this::dispatch);
      try (var rest = new LogReader(cluster, topics.events())) {
        rest.readFrom(
            number, bookmark.offset() + 1, record -> catchUp(partition.read(record), record));
      }
      backfill();
    }

    private void catchUp(Entry entry, ConsumerRecord<byte[], byte[]> record) {
      bookmark.advance(record.offset(), record.timestamp());
      if (entry instanceof Entry.Played played) {
        stage.accept(entry, played.event());
      } else if (entry instanceof Entry.Settled settled) {
        accept(settled.result());
      } else if (entry instanceof Pointer pointer && pointer.sequence() > bookmark.command()) {
        stage.apply((int) pointer.sequence());
      }
      stage.flush();
      relieve(heapBytes);
    }

    void rehearse(Command.Deploy deploy, long now, List<OrderedStage> stages, Consumer<Unlock> to) {
      ordered = stages;
      unlocks = to;
      stage.rehearse(deploy.sequence(), now);
      backfill();
      relieve(0);
    }

    private void backfill() {
      try (stage) {
        while (stage.isBackfilling()) {
          onProgress.accept(
              (number + stage.progress().refoldedTo() / (bookmark.offset() + 2.0)) / partitions);
          stage.backfill(record -> publish());
          relieve(heapBytes);
        }
      }
    }

    void accept(Result result) {
      stage.accept(new Entry.Settled(result, Dispatch.LIVE), ResultSeal.envelope(result));
      publish();
      relieve(heapBytes / partitions);
    }

    void tellClock(long receipt) {
      bookmark.advance(bookmark.offset() + 1, receipt);
      stage.tellClock();
      stage.flush();
    }

    private void publish() {
      for (Outcome outcome : stage.results().outcomes()) {
        if (outcome instanceof Unlock unlock && unlock.source() == Source.BACKFILL) {
          unlocks.accept(unlock);
        }
      }
    }

    private void dispatch(int to, byte[] batch) {
      if (!ordered.isEmpty()) {
        ordered.get(to).accept(batch);
        Snapshot.relieve(ordered.get(to), heapBytes / partitions);
      }
    }

    private void relieve(long room) {
      if (stage.weight() > room) {
        stage.save();
        stage.shrinkTo(room / 2);
      }
    }
  }
}
