package dev.laurel.engine.player;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.admission.EventValidator;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.change.LostLog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The refold of some players in every achievement that is not ordered, after a correction. It reads
 * only their ranges of the log, and pays only what they had not earned before.
 */
final class PlayerRefold extends Refold {
  // By so much an event's time may lie after its receipt.

  private final PlayerRanges batch;
  private final int lastHeeded;
  private final PlayerFold whole;
  private @Nullable PlayerFold withinTheLog;

  PlayerRefold(long id, Catalog part, Players players, Folds folds) {
    super(id, part, players, folds);
    batch = new PlayerRanges(players);
    lastHeeded = players.queue.nextCommand();
    whole = newFold(part);
  }

  @Override
  public int lastHeeded() {
    return lastHeeded;
  }

  @Override
  public void expect(List<Event> events) {}

  @Override
  @Nullable PlayerFold foldFor(String player, long offset) {
    RefoldQueue.Request request = batch.request(player);
    if (request == null
        || (offset > request.offset() && players.queue.coversLater(player, offset))) {
      return null;
    }
    return offset < request.offset() ? historyFold(player) : whole;
  }

  /**
   * Leaves alone the achievements that would need events of the player's which retention has taken.
   */
  private PlayerFold historyFold(String name) {
    RefoldQueue.LogStart start = players.queue.logStart();
    Player player = players.live.find(name);
    if (start == null
        || player == null
        || isBanned(name)
        || !player.ranges.beginsBefore(start.offset())) {
      return whole;
    }
    if (withinTheLog == null) {
      withinTheLog =
          newFold(
              catalog.only(
                  one ->
                      LostLog.suffices(
                          one, catalog, start.time() + EventValidator.FURTHEST_AHEAD)));
    }
    return withinTheLog;
  }

  @Override
  Arrival again(String player, Arrival first) {
    long end = requireNonNull(batch.request(player)).offset();
    return first.offset() <= end ? first.as(Origin.backfill(false), end) : first;
  }

  /** A revoke right after a merge may have come before the guest's unlock, and taken nothing. */
  @Override
  public void accept(Amendment amendment, Arrival first) {
    Player main = players.live.find(amendment.player());
    Achievement named = catalog.achievement(amendment.achievement());
    if (main != null
        && named != null
        && main.mergedAt() != 0
        && amendment.owner().isEmpty()
        && command() > lastHeeded
        && players.sanctions.takesBack(command())
        && !isErasedLater(main.name())
        && foldFor(main.name(), first.offset()) != null
        && main.log.read(catalog.game(), Long.MAX_VALUE, Integer.MAX_VALUE).stream()
            .noneMatch(
                one ->
                    one instanceof Notice notice
                        && notice.command() == command()
                        && notice.achievement().equals(named.id()))) {
      players.live.changed(main);
      folds.emitter().revoke(main, amendment, named, command(), first, true);
      players.live.edits().keep();
      folds.queueIfWithdrawn(main, command(), first.offset(), true);
    }
    super.accept(amendment, first);
  }

  @Override
  boolean beginsPlayers() {
    return true;
  }

  @Override
  void begin(Player player) {
    recount(player).begin();
  }

  @Override
  void visited(Player player, Arrival arrival) {
    RefoldQueue.Request request = requireNonNull(batch.request(player.name()));
    if (arrival.offset() != request.offset()) {
      return;
    }
    for (Unlock unlock :
        recount(player)
            .finish(
                request.takeBack(),
                players.sanctions.isBannedWithTakeBack(player.name(), lastHeeded),
                folds::isRemoved)) {
      folds
          .emitter()
          .takeBack(
              player,
              unlock,
              catalog.achievement(unlock.achievement()),
              request.command(),
              arrival.receipt());
    }
    folds.queueIfWithdrawn(player, request.command(), request.offset(), true);
  }

  private Recount recount(Player player) {
    return new Recount(player, historyFold(player.name()).catalog());
  }

  @Override
  public void found(long offset, long appendTime) {
    if (players.queue.logStart() == null) {
      players.queue.logStart(new RefoldQueue.LogStart(offset, appendTime));
    }
  }

  @Override
  public long nextNeeded(long offset) {
    return players.queue.logStart() == null ? offset : batch.nextNeeded(offset, this::isBanned);
  }
}
