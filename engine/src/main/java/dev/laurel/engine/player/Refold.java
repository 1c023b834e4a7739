package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.grammar.EventTypes;
import dev.laurel.engine.index.Listeners;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import dev.laurel.engine.shuffle.Result;
import java.util.List;

/**
 * A backfill: the achievements that one edition counts anew, folding a partition's admitted records
 * again in the same players, while the live fold leaves them alone.
 */
public final class Refold {
  private final Catalog catalog;
  private final Players players;
  private final PlayerFold fold;
  private final ReadAhead readAhead;

  Refold(Catalog catalog, Players players, PlayerFold fold) {
    this.catalog = catalog;
    this.players = players;
    this.fold = fold;
    readAhead = new ReadAhead(players.live);
  }

  /** Whether an event of this type can matter to it. */
  public boolean listensTo(String type) {
    Listeners listeners = catalog.listeners(type);
    return listeners != null && listeners.size() > 0;
  }

  /** Says that the commands up to this one have taken effect. */
  public void moveTo(int command) {
    fold.moveTo(command);
  }

  /** Whether an erase that it has yet to reach voids what the player does here. */
  public boolean isErasedLater(String player) {
    return fold.isErasedLater(player);
  }

  /** Says which events come next. It changes nothing but speed. */
  public void expect(List<Event> events) {
    readAhead.fetch(events, catalog);
  }

  public void accept(Event event, Arrival arrival) {
    Player player = players.get(event.player());
    players.live.changed(player);
    fold.take(player, event, arrival);
  }

  /** It was published when it came, so it only comes back as an {@code unlock} event. */
  public void accept(Result result, Arrival arrival) {
    if (result instanceof Result.Told told && listensTo(EventTypes.UNLOCK)) {
      Player player = players.get(result.player());
      players.live.changed(player);
      fold.unlockEvent(player, told, arrival);
    }
  }

  /** Takes a grant or a revoke. */
  public void accept(Amendment amendment, int command, Arrival arrival) {
    if (fold.folds(amendment)) {
      players.address(
          amendment.player(), player -> fold.amend(player, amendment, command, arrival));
    }
  }
}
