package dev.laurel.engine.player;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EventTypes;
import dev.laurel.engine.catalog.Listener;
import dev.laurel.engine.catalog.Listeners;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Fold;
import dev.laurel.engine.fold.Holdings;
import dev.laurel.engine.fold.Referee;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.Seasons;
import dev.laurel.engine.fold.Shortcuts;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Dispatch.Arrival;
import dev.laurel.engine.ordered.Lineage;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.Edits;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Offers an admitted event to the achievements in catalog order, then each unlock that it caused.
 */
final class PlayerFold {
  private final Catalog catalog;
  private final Outputs outputs;
  private final BiConsumer<Event, Problem> problems;
  private final Story story;
  private final long[] withoutValue;
  private final Frame ofEvent;
  private final Frame ofEcho;
  private final Holdings holdings = new Holdings();
  private final Seasons seasons;
  private final Fold fold;
  private final Listeners onUnlock;
  private final Queue<Echo> echoes = new ArrayDeque<>();
  private final Census census;
  private final Contributions contributions;
  private Arrival arrival = new Arrival(0, Dispatch.LIVE);
  private @Nullable Scope scope;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long fetched;

  private long[] candidates = new long[1];

  /** It counts expressions with no value in {@code withoutValue}, by achievement number. */
  PlayerFold(
      Catalog catalog,
      Edits edits,
      Outputs outputs,
      Dispatch dispatch,
      Census census,
      Story story,
      long[] withoutValue) {
    this.census = census;
    this.catalog = catalog;
    this.outputs = outputs;
    this.story = story;
    this.withoutValue = withoutValue;
    problems = outputs::problem;
    ofEvent = new Frame(catalog.slots());
    ofEcho = new Frame(catalog.slots());
    ofEcho.cause(ofEvent);
    seasons = new Seasons(catalog);
    onUnlock = requireNonNull(catalog.listeners(EventTypes.UNLOCK));
    contributions = new Contributions(catalog, seasons, holdings, story, dispatch);
    var unlocks = new Unlocks(catalog.game());
    Referee unopposed =
        (scope, earned, out) -> out.accept(unlocks.unlock(earned, earned.holder(), null, null));
    fold = new Fold(unlocks, edits, holdings, unopposed, story);
  }

  void take(Player player, Event event, Arrival came) {
    Listeners listeners = catalog.listeners(event.type());
    if (listeners == null) {
      return;
    }
    arrival = came;
    fold.begin();
    Screen.bind(event, listeners, ofEvent, problems);
    offer(player, listeners, ofEvent, null);
    offerEchoes(player);
  }

  /** Publishes what the ordered stage has settled. */
  void take(Player player, Result.Told told, Arrival came) {
    arrival = came;
    fold.begin();
    var cause = new Event("", player.name(), "", told.time(), Attributes.NONE);
    catalog.zoneReads().bind(cause, told.lineage().zone(), ofEvent);
    publish(
        player,
        told.outcome(),
        requireNonNull(catalog.achievement(told.outcome().achievement())),
        told.lineage());
    fold.keep();
    offerEchoes(player);
  }

  private void offerEchoes(Player player) {
    for (Echo echo = echoes.poll(); echo != null; echo = echoes.poll()) {
      Screen.bind(echo.event(), onUnlock, ofEcho, problems);
      offer(player, onUnlock, ofEcho, echo);
    }
  }

  private void offer(Player player, Listeners listeners, Frame frame, @Nullable Echo echo) {
    if (candidates.length < listeners.words()) {
      candidates = new long[listeners.words()];
    }
    listeners.all(candidates);
    // A story tells of every trigger, so it goes without the index and the shortcuts.
    boolean gatesPassed = !story.isTold() && listeners.narrow(frame, candidates);
    boolean skipping = !story.isTold();
    if (skipping && listeners.neighbours() > ReadAhead.MOST_GROUPS) {
      fetch(player, listeners);
    }
    Achievement current = null;
    long matched = 0;
    for (int word = 0; word < listeners.words(); word++) {
      for (long rest = candidates[word]; rest != 0; rest &= rest - 1) {
        Listener listener = listeners.get(word * 64 + Long.numberOfTrailingZeros(rest));
        long marks = Shortcuts.marks(listener, player);
        if ((skipping && Shortcuts.isFinished(listener, marks))
            || (echo != null && echo.isHiddenFrom(listener.achievement()))
            || !matches(listener, frame, gatesPassed)
            || (skipping && Shortcuts.counts(listener, marks, player, frame))) {
          continue;
        }
        if (current != null && listener.number() != current.number()) {
          turn(player, current, matched, frame, echo);
          matched = 0;
        }
        current = listener.achievement();
        matched |= listener.trigger().bit();
      }
    }
    if (current != null) {
      turn(player, current, matched, frame, echo);
    }
  }

  /** With so many achievements, {@link ReadAhead} could not know whose cells would be needed. */
  private void fetch(Player player, Listeners listeners) {
    for (int word = 0; word < listeners.words(); word++) {
      for (long rest = candidates[word]; rest != 0; rest &= rest - 1) {
        Listener listener = listeners.get(word * 64 + Long.numberOfTrailingZeros(rest));
        fetched += player.cells().fetch(listener.number(), 0);
      }
    }
  }

  private boolean matches(Listener listener, Frame frame, boolean gatesPassed) {
    long before = frame.withoutValue();
    if ((gatesPassed && listener.onlyGates())
        || listener.trigger().where().matchesEvent(frame, gatesPassed)) {
      return true;
    }
    withoutValue[listener.number()] += frame.withoutValue() - before;
    story.missed(listener.achievement(), listener.trigger(), frame, false);
    return false;
  }

  private void turn(
      Player player, Achievement achievement, long matched, Frame frame, @Nullable Echo echo) {
    long before = frame.withoutValue();
    try {
      if (achievement.ordered()) {
        contributions.send(player, achievement, matched, frame, lineage(echo), arrival);
      } else {
        foldOwn(player, achievement, matched, frame);
      }
    } catch (RuntimeException | Error failure) {
      outputs.problem(frame.event(), fold.skip(achievement, frame, failure));
    }
    if (frame.withoutValue() != before) {
      withoutValue[achievement.number()] += frame.withoutValue() - before;
    }
    List<Outcome> outcomes = fold.outcomes();
    for (int i = 0; i < outcomes.size(); i++) {
      Outcome outcome = outcomes.get(i);
      publish(
          player,
          outcome,
          achievement,
          outcome instanceof Unlock ? lineage(echo).through(achievement) : Lineage.NONE);
    }
    fold.keep();
  }

  private Lineage lineage(@Nullable Echo echo) {
    return echo != null
        ? echo.lineage()
        : new Lineage(List.of(), catalog.zoneReads().take(ofEvent));
  }

  private void foldOwn(Player player, Achievement achievement, long matched, Frame frame) {
    fold.claimEnded(achievement, player, frame, matched);
    List<Object> scopes = seasons.scopes(achievement, frame, story);
    for (int i = 0; i < scopes.size(); i++) {
      Object key = scopes.get(i);
      Achievement lacking = holdings.lacking(achievement, player, key, catalog);
      scope =
          scope == null
              ? new Scope(achievement, player, key, frame)
              : scope.turnTo(achievement, player, key, frame);
      fold.take(scope, matched, lacking);
    }
  }

  private void publish(Player player, Outcome outcome, Achievement source, Lineage lineage) {
    Outcome numbered = player.log.append(outcome);
    if (numbered instanceof Unlock unlock) {
      outputs.unlock(unlock);
      census.unlocked(player, source, unlock.tier());
      if (onUnlock.size() > 0) {
        echoes.add(new Echo(unlock, source, lineage));
      }
    } else if (numbered instanceof Notice notice) {
      outputs.notice(notice);
      if (notice.kind() == Notice.Kind.RELOCKED && !mayStillHold(player, source)) {
        census.relocked(player, source);
      }
    }
  }

  private static boolean mayStillHold(Player player, Achievement relocked) {
    boolean inOtherScopes =
        relocked.scoping().scoped() && relocked.earning().repeat() != Repeat.ONCE;
    // An owner's notice goes to whoever relocked it, and not to those who were paid.
    return Unlocks.isOwned(relocked)
        || (inOtherScopes && (relocked.ordered() || Holdings.holds(relocked, player, null)));
  }
}
