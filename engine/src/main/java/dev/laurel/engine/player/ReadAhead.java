package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Listeners;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.state.Holders;
import java.util.List;

/**
 * Brings the state that some events will need into the processor's cache. A player is several
 * references deep and each can cost 200 ns, but memory answers many reads in the time of one. So
 * this goes one level down for all the players, then the next. Java has no prefetch, hence real
 * reads.
 */
final class ReadAhead {
  private static final int MOST_EVENTS = 64;
  private static final int MOST_GROUPS = 24;

  private final Holders<Player> players;
  private final Player[] found = new Player[MOST_EVENTS];
  private final int[] firstGroup = new int[MOST_EVENTS];
  private final int[] groups = new int[MOST_EVENTS];

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long sink;

  ReadAhead(Holders<Player> players) {
    this.players = players;
  }

  void fetch(List<Event> events, Catalog catalog) {
    int count = 0;
    for (int i = 0; i < Math.min(events.size(), MOST_EVENTS); i++) {
      Listeners listeners = catalog.listeners(events.get(i).type());
      Player player = players.guess(events.get(i).player());
      if (player != null && listeners != null) {
        firstGroup[count] = listeners.firstNumber();
        groups[count] = listeners.neighbours() > MOST_GROUPS ? 0 : listeners.neighbours();
        found[count++] = player;
      }
    }
    long read = 0;
    for (int i = 0; i < count; i++) {
      read += found[i].lastTime;
    }
    for (int i = 0; i < count; i++) {
      Player player = found[i];
      read += player.name().length() + player.cells().capacity();
      read += player.identities.fetchCounts() + player.log.fetch();
    }
    for (int i = 0; i < count; i++) {
      read += found[i].identities.fetchNewest() + found[i].cells().fetch(firstGroup[i], groups[i]);
    }
    for (int i = 0; i < count; i++) {
      read += found[i].cells().fetchStored(firstGroup[i], groups[i]);
    }
    sink = read;
  }
}
