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
import dev.laurel.history.log.Pointer;
import dev.laurel.history.log.ResultSeal;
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
    var partition = new Partition(copies.topics(), number, copies.known(), events, remark -> {});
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
    bookmark.advance(record.offset(), record.timestamp());
    if (entry instanceof Entry.Played played) {
      stage.accept(entry, played.event());
    } else if (entry instanceof Entry.Settled settled) {
      accept(settled.result());
    } else if (entry instanceof Pointer pointer && pointer.sequence() > bookmark.command()) {
      stage.apply((int) pointer.sequence());
    }
    stage.flush();
    relieve(StateCopies.HEAP_BYTES);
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
            (number + stage.progress().refoldedTo() / (bookmark.offset() + 2.0))
                / copies.partitions());
        stage.backfill(record -> publish());
        relieve(StateCopies.HEAP_BYTES);
      }
    }
  }

  void accept(Result result) {
    stage.accept(new Entry.Settled(result, Dispatch.LIVE), ResultSeal.envelope(result));
    publish();
    relieve(copies.share());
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
      StateCopies.relieve(ordered.get(to), copies.share());
    }
  }

  private void relieve(long room) {
    if (stage.weight() > room) {
      stage.save();
      stage.shrinkTo(room / 2);
    }
  }
}
