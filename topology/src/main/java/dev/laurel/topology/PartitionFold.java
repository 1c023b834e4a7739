package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Roster;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Dispatch.Arrival;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.player.Refold;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Commands;
import dev.laurel.history.log.Entry;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One partition's player stage, with its commands and backfills. The same records and the same
 * slices of a backfill between them always give the same results. Only {@link #save} writes.
 */
final class PartitionFold {
  private final KnownCommands known;
  private final Partition partition;
  private final Dispatch dispatch;
  private final PlayerStage stage;
  private final Trail trail;
  private final NavigableMap<Integer, Cursor> cursors;
  private int command;
  private Commands commands;
  private Catalog catalog;
  private @Nullable Backfill backfill;

  /** For a store that has had the commands up to this one. */
  PartitionFold(
      KnownCommands known, Partition partition, int command, Store store, Outputs outputs) {
    this.known = known;
    this.partition = partition;
    this.command = command;
    // Command 0 holds from the start of the log, even before its pointer.
    catalog = known.catalog(Math.max(0, command));
    commands = known.upTo(command);
    dispatch = new Dispatch(catalog, partition.number(), partition.count());
    stage = new PlayerStage(catalog, store, outputs, dispatch);
    trail = new Trail(store);
    cursors = trail.cursors();
    lineUp();
    for (Command past : commands.all().subList(0, command + 1)) {
      if (past instanceof Command.Amend amend) {
        amend.amendments().stream()
            .filter(this::concerns)
            .forEach(amendment -> stage.recall(amendment, amend.sequence()));
      }
    }
  }

  private void lineUp() {
    List<Command.Deploy> deploys = commands.deploys();
    stage.deploy(
        catalog, cursors.keySet().stream().map(edition -> deploys.get(edition).roster()).toList());
    Refold refold = stage.refold();
    backfill =
        refold == null
            ? null
            : new Backfill(
                this, refold, cursors.firstEntry().getValue(), deploys.get(cursors.firstKey()));
  }

  /** Reads some records, and says which of their events are about to be folded. */
  Entry[] read(
      List<ConsumerRecord<byte[], byte[]>> records,
      Predicate<String> types,
      Consumer<List<Event>> expect) {
    var entries = new Entry[records.size()];
    var events = new ArrayList<Event>(entries.length);
    for (int i = 0; i < entries.length; i++) {
      entries[i] = partition.read(records.get(i));
      if (entries[i] instanceof Entry.Played played && types.test(played.event().type())) {
        events.add(played.event());
      }
    }
    expect.accept(events);
    return entries;
  }

  /** Folds an event or a result. Any other entry does nothing. */
  Admission accept(Entry entry, long offset, long receipt) {
    Admission admission;
    if (entry instanceof Entry.Played played) {
      admission = stage.accept(played.event(), arrival(played, command, receipt));
    } else if (entry instanceof Entry.Settled settled) {
      boolean stands = stage.accept(settled.result(), new Arrival(receipt, Dispatch.LIVE));
      trail.note(offset, stands);
      return Admission.ADMITTED;
    } else {
      return Admission.ADMITTED;
    }
    trail.note(offset, admission == Admission.ADMITTED);
    return admission;
  }

  Arrival arrival(Entry.Played played, int applied, long receipt) {
    long lane = commands.lane(played, applied);
    return new Arrival(
        receipt, lane, lane == Dispatch.LIVE ? Origin.LIVE : commands.originOf(lane));
  }

  static Arrival arrival(Command.Amend amend, long receipt) {
    return new Arrival(
        receipt, Dispatch.LIVE, new Origin(Source.GRANT, amend.alreadyPaid(), false));
  }

  /** Carries out every command up to the one whose pointer is at this offset. */
  void apply(int upTo, long offset, long receipt) {
    commands = known.upTo(upTo);
    trail.pointer(offset, upTo);
    while (command < upTo) {
      Command next = commands.all().get(++command);
      if (next instanceof Command.Deploy deploy && command > 0) {
        deploy(deploy, receipt);
      } else if (next instanceof Command.Amend amend) {
        amend.amendments().forEach(amendment -> amend(amendment, arrival(amend, receipt)));
      }
      for (long lane : commands.importsEnded(command - 1, command)) {
        forLiveTracks(
            track ->
                dispatch.endImport(track, new Arrival(receipt, lane, commands.originOf(lane))));
      }
    }
  }

  private void deploy(Command.Deploy deploy, long receipt) {
    Roster roster = deploy.roster();
    Origin origin = Origin.backfill(deploy.alreadyPaid());
    for (int track : catalog.tracks()) {
      dispatch.announce(track, roster.edition(), clock(track, receipt), origin);
    }
    catalog = known.catalog(deploy.sequence());
    if (catalog.tracks().contains(roster.edition())) {
      dispatch.announce(roster.edition(), roster.edition(), receipt, origin);
    }
    List.copyOf(cursors.keySet()).stream()
        .filter(edition -> !roster.keeps(edition))
        .forEach(this::dropCursor);
    if (roster.refoldsAny()) {
      cursors.put(roster.edition(), new Cursor());
    }
    lineUp();
  }

  private void amend(Amendment amendment, Arrival arrival) {
    if (!isHome(amendment)) {
      if (concerns(amendment)) {
        stage.recall(amendment, command);
      }
      return;
    }
    stage.accept(amendment, command, arrival);
    for (int track :
        amendment.kind() == Amendment.Kind.ERASE ? catalog.tracks() : Set.<Integer>of()) {
      stage.eraseOn(
          track,
          amendment.player(),
          command,
          new Arrival(clock(track, arrival.receipt()), Dispatch.LIVE));
    }
  }

  /**
   * An owner's unlock may come to any player, and any player's event may count for an erased one.
   */
  private boolean concerns(Amendment amendment) {
    return isHome(amendment)
        || !amendment.owner().isEmpty()
        || amendment.kind() == Amendment.Kind.ERASE;
  }

  boolean isHome(Amendment amendment) {
    return Topics.partition(amendment.player(), partition.count()) == partition.number();
  }

  /** A track's time is that of its backfill, until that has caught up. */
  private long clock(int track, long receipt) {
    Cursor cursor = cursors.get(track);
    return cursor == null ? receipt : cursor.receipt;
  }

  /** Tells the ordered stage, if the catalog needs it, how far time has come here. */
  void tellClock(long receipt) {
    forLiveTracks(track -> dispatch.clock(track, receipt));
  }

  private void forLiveTracks(IntConsumer action) {
    for (int track : catalog.tracks()) {
      if (!cursors.containsKey(track)) {
        action.accept(track);
      }
    }
  }

  /**
   * The oldest that is unfinished. The others wait for it, since they may rest on its achievements.
   */
  @Nullable Backfill backfill() {
    return backfill;
  }

  int backfills() {
    return cursors.size();
  }

  /** Hands its achievements to the live fold. It must have reached the last record handled. */
  void endBackfill() {
    dropCursor(cursors.firstKey());
    lineUp();
  }

  private void dropCursor(int edition) {
    cursors.remove(edition);
    trail.cursor(edition, null);
  }

  void save() {
    stage.save();
    cursors.forEach(trail::cursor);
    trail.save();
  }

  Catalog catalog() {
    return catalog;
  }

  Commands commands() {
    return commands;
  }

  Dispatch dispatch() {
    return dispatch;
  }

  PlayerStage stage() {
    return stage;
  }

  Trail trail() {
    return trail;
  }
}
