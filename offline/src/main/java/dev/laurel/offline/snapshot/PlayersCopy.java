package dev.laurel.offline.snapshot;

import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.engine.state.Store;
import dev.laurel.log.command.Command;
import dev.laurel.log.interpreter.EventsPartition;
import dev.laurel.log.journal.Checkpoint;
import dev.laurel.log.journal.JournaledPlayers;
import dev.laurel.log.kafka.PartitionReader;
import dev.laurel.log.stall.Activity;
import dev.laurel.log.wire.Entry;
import dev.laurel.log.wire.Heartbeat;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition of the player stage, brought to the end of the log. */
final class PlayersCopy {
  private final StateCopies copies;
  private final DoubleConsumer onProgress;
  private final int number;
  private final Store store;
  private final Checkpoint checkpoint;
  private final JournaledPlayers stage;
  private List<OrderedStage> ordered = List.of();
  private final EventsPartition partition;
  private final List<Result> sent = new ArrayList<>();
  private Consumer<Unlock> unlocks = unlock -> {};
  private Consumer<Unlock> takenBack = unlock -> {};

  PlayersCopy(StateCopies copies, int number, DoubleConsumer onProgress) {
    this(copies, number, onProgress, copies.players(number));
    copies
        .game()
        .readEvents(
            number, checkpoint.offset() + 1, record -> catchUp(partition.read(record), record));
    backfill();
  }

  private PlayersCopy(StateCopies copies, int number, DoubleConsumer onProgress, Store store) {
    this.copies = copies;
    this.onProgress = onProgress;
    this.number = number;
    this.store = store;
    checkpoint = Checkpoint.read(store);
    StoredGame game = copies.game();
    PartitionReader events = game.reader(game.topics().events());
    partition =
        new EventsPartition(
            game.topics(), number, copies.known(), events, remark -> {}, new Activity());
    partition.narrowTo(copies.only());
    stage = new JournaledPlayers(copies.known(), store, checkpoint, partition, this::dispatch);
  }

  /** Another like it, for the rehearsal with this number. */
  PlayersCopy duplicate(int rehearsal) {
    return new PlayersCopy(
        copies, number, onProgress, copies.duplicate(saved(), number, rehearsal));
  }

  List<Progress> progress(String player, long now) {
    stage.evictPast(copies.share());
    return stage.stage().progress(player, now);
  }

  /** Everyone's progress in these achievements. */
  void forEachProgress(Set<String> ids, Consumer<Progress> visitor) {
    if (!ids.isEmpty()) {
      stage.evictPast(0);
      stage.stage().forEachProgress(ids, System.currentTimeMillis(), visitor);
    }
  }

  void forEachPlayer(Consumer<PlayerStage.Summary> visitor) {
    stage.stage().forEachPlayer(visitor);
  }

  /** Writes all that has been folded, so that it can be read as a saved partition is. */
  Store saved() {
    stage.save();
    return store;
  }

  private void catchUp(Entry entry, ConsumerRecord<byte[], byte[]> record) {
    stage.accept(entry, record.offset(), record.timestamp());
    stage.flush();
    stage.evictPast(StateCopies.HEAP_BYTES);
  }

  /** Carries out the commands up to this one, and tells what they pay and take back. */
  void rehearse(
      Command command,
      long now,
      List<OrderedStage> stages,
      Consumer<Unlock> paid,
      Consumer<Unlock> withdrawn) {
    ordered = stages;
    unlocks = paid;
    takenBack = withdrawn;
    stage.rehearse(command.pointer(), now);
    publish();
    stage.flush();
    backfill();
    stage.evictPast(0);
  }

  /** Takes out what a rehearsal has sent to other players, such as a guest's history. */
  List<Result> takeSent() {
    List<Result> taken = List.copyOf(sent);
    sent.clear();
    return taken;
  }

  void backfill() {
    try (stage) {
      while (stage.canBackfill()) {
        onProgress.accept(
            (number + stage.refoldedTo() / (checkpoint.offset() + 2.0)) / copies.partitions());
        stage.backfill(record -> publish());
        stage.evictPast(StateCopies.HEAP_BYTES);
      }
    }
  }

  void accept(Result result) {
    stage.rehearse(new Entry.Settled(result, Dispatch.LIVE), checkpoint.receipt());
    publish();
    stage.evictPast(copies.share());
  }

  void sendWatermark(long receipt) {
    // A result may have had a player refolded.
    backfill();
    stage.rehearse(new Heartbeat(), receipt);
    stage.sendWatermark();
    stage.flush();
  }

  private void publish() {
    for (Outcome outcome : stage.results().outcomes()) {
      if (outcome instanceof Unlock unlock) {
        unlocks.accept(unlock);
      }
    }
    sent.addAll(stage.results().results());
    stage.results().takeBacks().forEach(takeBack -> takenBack.accept(takeBack.unlock()));
  }

  private void dispatch(int to, byte[] batch) {
    if (!ordered.isEmpty()) {
      ordered.get(to).accept(batch);
      ordered.get(to).evictPast(copies.share());
    }
  }
}
