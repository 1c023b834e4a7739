package dev.laurel.log.interpreter;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.player.Refold;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.wire.Entry;
import dev.laurel.log.wire.Pointer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Takes one edition's {@link Refold} through a partition's records from the start. It admits
 * nothing itself, but follows the {@link AdmissionIndex} of the first fold.
 */
public final class Backfill implements Interpreter.Target {
  private final PartitionFold partition;
  private final Refold refold;
  private final Position position;
  private final Command.Deploy deploy;
  private final Origin history;
  private final Interpreter interpreter;

  Backfill(
      PartitionFold partition,
      KnownCommands known,
      Refold refold,
      Position position,
      Command.Deploy deploy) {
    this.partition = partition;
    this.refold = refold;
    this.position = position;
    this.deploy = deploy;
    history = Origin.backfill(deploy.alreadyPaid());
    interpreter = new Interpreter(known::upTo, position, this);
    refold.moveTo(Math.max(0, position.command()));
  }

  /** The next offset that it needs. */
  public long offset() {
    return position.offset() + 1;
  }

  /**
   * Folds the next records, which the live fold has handled.
   *
   * @param reached the offset up to which there are no others
   * @param afterEach is given each record that may have had results
   */
  public void fold(
      List<ConsumerRecord<byte[], byte[]>> records,
      long reached,
      Consumer<ConsumerRecord<byte[], byte[]>> afterEach) {
    AdmissionIndex admissions = partition.admissions();
    AdmissionIndex.Run passedOver = admissions.passedOver(offset());
    long pointer = admissions.pointerFrom(offset());
    for (int from = 0; from < records.size(); from += PlayerStage.READ_AHEAD) {
      var some = records.subList(from, Math.min(records.size(), from + PlayerStage.READ_AHEAD));
      Entry[] entries = partition.read(some, refold::listensTo, refold::expect);
      for (int i = 0; i < entries.length; i++) {
        ConsumerRecord<byte[], byte[]> record = some.get(i);
        position.advance(record.offset(), record.timestamp());
        // Not by the pointer's own record, which retention may have taken.
        if (record.offset() >= pointer) {
          interpreter.applyUpTo(admissions.commandAt(record.offset()));
          pointer = admissions.pointerFrom(record.offset() + 1);
        }
        if (record.offset() > passedOver.last()) {
          passedOver = admissions.passedOver(record.offset());
        }
        if (record.offset() < passedOver.first() && !(entries[i] instanceof Pointer)) {
          partition.log().begin(record);
          interpreter.accept(entries[i], record.offset(), record.timestamp());
          partition.log().end();
        }
        afterEach.accept(record);
      }
    }
    position.advance(reached - 1, 0);
    interpreter.applyUpTo(admissions.commandAt(reached - 1));
    if (isOrdered()) {
      partition.dispatch().watermark(track(), position.receipt());
    }
  }

  @Override
  public void event(Event event, Arrival arrival) {
    if (refold.listensTo(event.type()) && !refold.isErasedLater(event.player())) {
      refold.accept(event, again(arrival));
    }
  }

  @Override
  public void result(Result result, Arrival arrival) {
    if (!refold.isErasedLater(result.player())) {
      refold.accept(result, again(arrival));
    }
  }

  @Override
  public void command(Command command) {
    refold.moveTo(command.sequence());
  }

  @Override
  public void amend(Amendment amendment, Arrival arrival) {
    if (!partition.isHome(amendment)) {
      return;
    }
    if (amendment.kind() != Amendment.Kind.ERASE) {
      if (!amendment.owner().isEmpty() || !refold.isErasedLater(amendment.player())) {
        refold.accept(amendment, position.command(), again(arrival));
      }
    } else if (isOrdered()) {
      // Other players' events may have counted for this one.
      partition.stage().eraseOn(track(), amendment.player(), position.command(), again(arrival));
    }
  }

  @Override
  public void endImport(Arrival end) {
    if (isOrdered()) {
      partition.dispatch().endImport(track(), again(end));
    }
  }

  /** What came after the deploy's pointer is live, however late it is reached. */
  private Arrival again(Arrival first) {
    return position.command() < deploy.sequence()
        ? new Arrival(first.receipt(), first.importId(), history)
        : first;
  }

  private int track() {
    return deploy.layout().catalogVersion();
  }

  private boolean isOrdered() {
    return partition.catalog().tracks().contains(track());
  }
}
