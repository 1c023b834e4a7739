package dev.laurel.topology;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Dispatch.Arrival;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.player.Refold;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Commands;
import dev.laurel.history.log.Entry;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Takes one edition's {@link Refold} through a partition's records, from the start. */
final class Backfill {
  private final PartitionFold partition;
  private final Refold refold;
  private final Cursor cursor;
  private final Command.Deploy deploy;
  private final Origin history;

  Backfill(PartitionFold partition, Refold refold, Cursor cursor, Command.Deploy deploy) {
    this.partition = partition;
    this.refold = refold;
    this.cursor = cursor;
    this.deploy = deploy;
    history = Origin.backfill(deploy.alreadyPaid());
    refold.moveTo(Math.max(0, cursor.command));
  }

  /** The next that it needs. */
  long offset() {
    return cursor.offset;
  }

  /**
   * Folds the next records, which the live fold has handled.
   *
   * @param reached the offset up to which there are no others
   * @param afterEach is given each record that may have had results
   */
  void fold(
      List<ConsumerRecord<byte[], byte[]>> records,
      long reached,
      Consumer<ConsumerRecord<byte[], byte[]>> afterEach) {
    Trail trail = partition.trail();
    Trail.Run passedOver = trail.passedOver(cursor.offset);
    long pointer = trail.pointerFrom(cursor.offset);
    for (int from = 0; from < records.size(); from += PlayerStage.READ_AHEAD) {
      var some = records.subList(from, Math.min(records.size(), from + PlayerStage.READ_AHEAD));
      Entry[] entries = partition.read(some, refold::listensTo, refold::expect);
      for (int i = 0; i < entries.length; i++) {
        ConsumerRecord<byte[], byte[]> record = some.get(i);
        cursor.receipt = Math.max(cursor.receipt, record.timestamp());
        // Not by the pointer's own record, which retention may have taken.
        if (record.offset() >= pointer) {
          apply(trail.commandAt(record.offset()));
          pointer = trail.pointerFrom(record.offset() + 1);
        }
        if (record.offset() > passedOver.last()) {
          passedOver = trail.passedOver(record.offset());
        }
        if (record.offset() < passedOver.first()) {
          fold(entries[i]);
        }
        afterEach.accept(record);
      }
    }
    if (pointer < reached) {
      apply(trail.commandAt(reached - 1));
    }
    cursor.offset = reached;
    if (isOrdered()) {
      partition.dispatch().clock(track(), cursor.receipt);
    }
  }

  private void fold(Entry entry) {
    if (entry instanceof Entry.Played played) {
      Event event = played.event();
      if (refold.listensTo(event.type()) && !refold.isErasedLater(event.player())) {
        refold.accept(event, again(partition.arrival(played, cursor.command, cursor.receipt)));
      }
    } else if (entry instanceof Entry.Settled settled
        && !refold.isErasedLater(settled.result().player())) {
      refold.accept(settled.result(), again(new Arrival(cursor.receipt, Dispatch.LIVE)));
    }
  }

  private void apply(int upTo) {
    while (cursor.command < upTo) {
      int sequence = ++cursor.command;
      refold.moveTo(sequence);
      Commands commands = partition.commands();
      if (commands.all().get(sequence) instanceof Command.Amend amend) {
        amend.amendments().stream()
            .filter(partition::isHome)
            .forEach(
                amendment ->
                    amend(
                        amendment, sequence, again(PartitionFold.arrival(amend, cursor.receipt))));
      }
      for (long lane :
          isOrdered() ? commands.importsEnded(sequence - 1, sequence) : List.<Integer>of()) {
        partition
            .dispatch()
            .endImport(track(), again(new Arrival(cursor.receipt, lane, commands.originOf(lane))));
      }
    }
  }

  private void amend(Amendment amendment, int command, Arrival arrival) {
    if (amendment.kind() != Amendment.Kind.ERASE) {
      if (!amendment.owner().isEmpty() || !refold.isErasedLater(amendment.player())) {
        refold.accept(amendment, command, arrival);
      }
    } else if (isOrdered()) {
      // Other players' events may have counted for this one.
      partition.stage().eraseOn(track(), amendment.player(), command, arrival);
    }
  }

  /** What came after the deploy's pointer is live, however late it is reached. */
  private Arrival again(Arrival first) {
    return cursor.command < deploy.sequence()
        ? new Arrival(first.receipt(), first.lane(), history)
        : first;
  }

  private int track() {
    return deploy.roster().edition();
  }

  private boolean isOrdered() {
    return partition.catalog().tracks().contains(track());
  }
}
