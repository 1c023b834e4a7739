package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.Store;
import java.util.List;

/**
 * The records of one partition of the ordered stage, by what they are for. Their names and cells
 * are part of the stored form. Cells below 64 are not any achievement's, and are given out here.
 */
final class Ledgers {
  // Of a track's agenda.
  static final int TIMERS = 1;
  static final int JOBS = 2;
  static final int SERIAL = 3;
  static final int ERASED = 11;
  // Of the index.
  static final int SCOPES_IN_PLAY = 4;
  static final int TRACKS = 12;
  static final int ERASES_MET = 13;
  // Of a contest's scope.
  static final int TAKEN = 5;
  static final int DECIDED_AT = 6;
  static final int OPENED = 7;
  static final int WINNERS = 8;
  static final int SCORES = 9;
  // Of whatever holds an owner's progress.
  static final int GROUPS_MADE = 10;

  private final Holders<Holder> all;

  Ledgers(Store store) {
    all = new Holders<>(store, 'O', Holder::new);
  }

  Holders<Holder> all() {
    return all;
  }

  /** The record, to be changed. */
  Holder open(String name) {
    Holder holder = all.get(name);
    all.changed(holder);
    return holder;
  }

  Holder index() {
    return all.get("index");
  }

  Holder changeIndex() {
    return open("index");
  }

  Holder agenda(int track) {
    return all.get("agenda" + track);
  }

  Holder changeAgenda(int track) {
    return open("agenda" + track);
  }

  /** The name of what holds this progress: the holder's own, or for a rank the scope's. */
  static String ofProgress(Achievement achievement, String holder, Object scope) {
    return Routes.contest(achievement).rank() == null
        ? ofHolder(achievement, holder)
        : ofContest(achievement, ScopeKeys.names(achievement.scoping(), scope));
  }

  static String ofHolder(Achievement achievement, String holder) {
    return Unlocks.isOwned(achievement) ? "o".concat(holder) : ofPlayer(holder);
  }

  static String ofPlayer(String player) {
    return "p".concat(player);
  }

  /** The name of an achievement's rank, or its count of winners, in a scope. */
  static String ofContest(Achievement achievement, List<String> scope) {
    return join("a" + achievement.id(), scope);
  }

  static String ofPool(String pool, List<String> scope) {
    return join("s" + pool, scope);
  }

  private static String join(String first, List<String> scope) {
    var name = new StringBuilder().append(first.length()).append(':').append(first);
    scope.forEach(part -> name.append(part.length()).append(':').append(part));
    return name.toString();
  }
}
