package dev.laurel.topology;

import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Entry;
import dev.laurel.history.log.Tick;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition of the player stage, brought to the end of the log. */
final class PlayersCopy {
  private final StateCopies copies;
  private final DoubleConsumer onProgress;
  private final int number;
  private final Bookmark bookmark;
  private final JournaledStage stage;
  private List<OrderedStage> ordered = List.of();
  private Consumer<Unlock> unlocks = unlock -> {};

  PlayersCopy(StateCopies copies, int number, DoubleConsumer onProgress) {
    this.copies = copies;
    this.onProgress = onProgress;
    this.number = number;
    Store store = copies.players(number);
    bookmark = Bookmark.read(store);
    Stretches events = Stretches.of(copies.cluster(), copies.topics().events());
    var partition =
        new Partition(
            copies.topics(), number, copies.known(), events, remark -> {}, new Activity());
    stage = new JournaledStage(copies.known(), store, bookmark, partition, this::dispatch);
    copies
        .reader(copies.topics().events())
        .readFrom(number, bookmark.offset() + 1, record -> catchUp(partition.read(record), record));
    backfill();
  }

  void forEachPlayer(Consumer<PlayerStage.Summary> visitor) {
    stage.stage().forEachPlayer(visitor);
  }

  private void catchUp(Entry entry, ConsumerRecord<byte[], byte[]> record) {
    stage.accept(entry, record.offset(), record.timestamp());
    stage.flush();
    stage.evictPast(StateCopies.HEAP_BYTES);
  }

  void rehearse(Command.Deploy deploy, long now, List<OrderedStage> stages, Consumer<Unlock> to) {
    ordered = stages;
    unlocks = to;
    stage.rehearse(deploy.pointer(), now);
    stage.flush();
    backfill();
    stage.evictPast(0);
  }

  private void backfill() {
    try (stage) {
      while (stage.isBackfilling()) {
        onProgress.accept(
            (number + stage.refoldedTo() / (bookmark.offset() + 2.0)) / copies.partitions());
        stage.backfill(record -> publish());
        stage.evictPast(StateCopies.HEAP_BYTES);
      }
    }
  }

  void accept(Result result) {
    stage.rehearse(new Entry.Settled(result, Dispatch.LIVE), bookmark.receipt());
    publish();
    stage.evictPast(copies.share());
  }

  void tellClock(long receipt) {
    stage.rehearse(new Tick(), receipt);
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
      ordered.get(to).evictPast(copies.share());
    }
  }
}
