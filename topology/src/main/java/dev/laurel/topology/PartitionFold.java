package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Roster;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Dispatch.Arrival;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.player.Refold;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Entry;
import dev.laurel.history.log.Interpreter;
import dev.laurel.history.log.Position;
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
final class PartitionFold implements Interpreter.Target {
  private final KnownCommands known;
  private final Partition partition;
  private final Dispatch dispatch;
  private final PlayerStage stage;
  private final Trail trail;
  private final NavigableMap<Integer, Position> backfills;
  private final Position position;
  private final Results results;
  private Catalog catalog;
  private @Nullable Backfill backfill;

  /** For a store that has had the commands up to the position's. An interpreter moves that on. */
  PartitionFold(
      KnownCommands known, Partition partition, Position position, Store store, Results results) {
    this.known = known;
    this.partition = partition;
    this.position = position;
    this.results = results;
    int command = position.command();
    // Command 0 holds from the start of the log, even before its pointer.
    catalog = known.catalog(Math.max(0, command));

    dispatch = new Dispatch(catalog, partition.number(), partition.count());
    stage = new PlayerStage(catalog, store, results, dispatch);
    trail = new Trail(store);
    backfills = trail.backfills();
    lineUp();
    for (Command past : known.upTo(command).all().subList(0, command + 1)) {
      if (past instanceof Command.Amend amend) {
        amend.amendments().stream()
            .filter(this::concerns)
            .forEach(amendment -> stage.recall(amendment, amend.sequence(), amend.by().when()));
      }
    }
  }

  private void lineUp() {
    List<Command.Deploy> deploys = known.upTo(position.command()).deploys();
    stage.deploy(
        catalog,
        backfills.keySet().stream().map(edition -> deploys.get(edition).roster()).toList());
    Refold refold = stage.refold();
    backfill =
        refold == null
            ? null
            : new Backfill(
                this,
                known,
                refold,
                backfills.firstEntry().getValue(),
                deploys.get(backfills.firstKey()));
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

  @Override
  public void event(Event event, Arrival arrival) {
    Admission admission = stage.accept(event, arrival);
    results.admission(admission);
    trail.note(position.offset(), admission == Admission.ADMITTED);
  }

  @Override
  public void result(Result result, Arrival arrival) {
    trail.note(position.offset(), stage.accept(result, arrival));
  }

  @Override
  public void unreadable(Problem problem) {
    results.problems().add(problem);
  }

  @Override
  public void command(Command command) {
    trail.pointer(position.offset(), command.sequence());
    if (command instanceof Command.Deploy deploy && command.sequence() > 0) {
      deploy(deploy, position.receipt());
    }
  }

  @Override
  public void endImport(Arrival end) {
    forLiveTracks(track -> dispatch.endImport(track, end));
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
    List.copyOf(backfills.keySet()).stream()
        .filter(edition -> !roster.keeps(edition))
        .forEach(this::dropBackfill);
    if (roster.refoldsAny()) {
      backfills.put(roster.edition(), new Position());
    }
    lineUp();
  }

  @Override
  public void amend(Amendment amendment, Arrival arrival) {
    int command = position.command();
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
    return partition.isHome(amendment.player());
  }

  /** A track's time is that of its backfill, until that has caught up. */
  private long clock(int track, long receipt) {
    Position behind = backfills.get(track);
    return behind == null ? receipt : behind.receipt();
  }

  /** Tells the ordered stage, if the catalog needs it, how far time has come here. */
  void tellClock() {
    forLiveTracks(track -> dispatch.clock(track, position.receipt()));
  }

  private void forLiveTracks(IntConsumer action) {
    for (int track : catalog.tracks()) {
      if (!backfills.containsKey(track)) {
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
    return backfills.size();
  }

  /** Hands its achievements to the live fold. It must have reached the last record handled. */
  void endBackfill() {
    dropBackfill(backfills.firstKey());
    lineUp();
  }

  private void dropBackfill(int edition) {
    backfills.remove(edition);
    trail.backfill(edition, null);
  }

  void save() {
    stage.save();
    backfills.forEach(trail::backfill);
    trail.save();
  }

  Catalog catalog() {
    return catalog;
  }

  Dispatch dispatch() {
    return dispatch;
  }

  PlayerStage stage() {
    return stage;
  }

  Partition log() {
    return partition;
  }

  Trail trail() {
    return trail;
  }
}
