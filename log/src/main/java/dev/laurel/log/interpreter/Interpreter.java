package dev.laurel.log.interpreter;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.wire.Entry;
import dev.laurel.log.wire.Pointer;
import java.util.function.LongFunction;

/**
 * Says what the records of one events partition mean, in order: each event's receipt and import,
 * and the commands that each pointer puts into effect. The live task, journal recovery, backfills,
 * {@code explain}, {@code plan} and {@code export} all read the log through it. They differ only in
 * the records that they give it, and in their {@link Target}.
 */
public final class Interpreter {
  /** Is told what happens. The position is that of the record, and of the command, at hand. */
  public interface Target {
    void event(Event event, Arrival arrival);

    default void result(Result result, Arrival arrival) {}

    /** No event could be made of the record. */
    default void unreadable(Problem problem) {}

    /** Comes first for every command, whatever its kind. */
    default void command(Command command) {}

    /** Comes for every amendment, whichever partition its player is in. */
    default void amend(Amendment amendment, Arrival arrival) {}

    default void endImport(Arrival end) {}

    /** Comes last for every command. */
    default void applied() {}
  }

  private final LongFunction<Commands> commandsUpTo;
  private final Position position;
  private final Target target;
  private Commands commands;

  /** {@code commandsUpTo} gives the commands at least as far as a sequence number. */
  public Interpreter(LongFunction<Commands> commandsUpTo, Position position, Target target) {
    this.commandsUpTo = commandsUpTo;
    this.position = position;
    this.target = target;
    commands = commandsUpTo.apply(position.command());
  }

  /** Moves on to a record, and tells the target what it means. */
  public void accept(Entry entry, long offset, long appendTime) {
    position.advance(offset, appendTime);
    if (entry instanceof Entry.Played played) {
      target.event(played.event(), arrival(commands.importId(played, position.command())));
    } else if (entry instanceof Entry.Settled settled) {
      if (settled.result() instanceof Result.Handover part) {
        // The guest's partition may have had its pointer first.
        applyUpTo(part.merge());
      }
      target.result(settled.result(), arrival(Dispatch.LIVE));
    } else if (entry instanceof Entry.Unreadable unreadable) {
      target.unreadable(unreadable.problem());
    } else if (entry instanceof Pointer pointer) {
      applyUpTo((int) pointer.sequence());
    }
  }

  /** Carries out the commands up to this one that have not been carried out yet. */
  void applyUpTo(int last) {
    while (position.command() < last) {
      int sequence = position.command() + 1;
      commands = commandsUpTo.apply(last);
      Command command = commands.all().get(sequence);
      position.applied(sequence);
      target.command(command);
      if (command instanceof Command.Amend amend) {
        var origin = new Origin(Source.GRANT, amend.alreadyPaid(), false);
        var arrival = new Arrival(position.receipt(), Dispatch.LIVE, origin, position.offset());
        amend.amendments().forEach(amendment -> target.amend(amendment, arrival));
      } else if (command instanceof Command.EndImport end && commands.endsItsImport(end)) {
        target.endImport(arrival(end.importId()));
      }
      target.applied();
    }
  }

  private Arrival arrival(long importId) {
    return new Arrival(
        position.receipt(),
        importId,
        importId == Dispatch.LIVE ? Origin.LIVE : commands.originOf(importId),
        position.offset());
  }
}
