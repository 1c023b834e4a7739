package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.index.Listeners;
import dev.laurel.engine.state.Holders;
import java.util.List;

/**
 * Brings the state that some events will need into the processor's cache. A player is several
 * references deep and each can cost 200 ns, but memory answers many reads in the time of one. So
 * this goes one level down for all the players, then the next. Java has no prefetch, hence real
 * reads.
 */
final class ReadAhead {
  /** For an event type with more achievements than this, too few of their cells would be used. */
  static final int MOST_GROUPS = 32;

  private final Holders<Player> players;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long sink;

  ReadAhead(Holders<Player> players) {
    this.players = players;
  }

  void fetch(List<Event> events, Catalog catalog) {
    var guessed = new Player[events.size()];
    for (int i = 0; i < guessed.length; i++) {
      guessed[i] = players.guess(events.get(i).player());
    }
    long read = 0;
    for (Player player : guessed) {
      read += player == null ? 0 : player.lastTime + player.name().length();
    }
    for (Player player : guessed) {
      read +=
          player == null
              ? 0
              : player.cells().capacity()
                  + player.deduplicator.fetchCounts()
                  + player.fingerprints.fetchCount()
                  + player.log.fetch();
    }
    var found = new Player[guessed.length];
    var types = new Listeners[guessed.length];
    int count = 0;
    for (int i = 0; i < guessed.length; i++) {
      Listeners listeners = catalog.listeners(events.get(i).type());
      if (guessed[i] != null && listeners != null && listeners.neighbours() <= MOST_GROUPS) {
        types[count] = listeners;
        found[count++] = guessed[i];
      }
    }
    for (Player player : guessed) {
      read +=
          player == null
              ? 0
              : player.deduplicator.fetchNewest() + player.fingerprints.fetchEntries();
    }
    for (int i = 0; i < count; i++) {
      read += found[i].cells().fetch(types[i].firstNumber(), types[i].neighbours());
    }
    for (int i = 0; i < count; i++) {
      for (int group : types[i].withStoredState()) {
        read += found[i].cells().fetchStored(group);
      }
    }
    sink = read;
  }
}
