package dev.laurel.engine.player;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EventTypes;
import dev.laurel.engine.catalog.Listener;
import dev.laurel.engine.catalog.Listeners;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.expression.Budget;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.expression.OverBudgetException;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Fold;
import dev.laurel.engine.fold.Holdings;
import dev.laurel.engine.fold.Referee;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.fold.Seasons;
import dev.laurel.engine.fold.Shortcuts;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Dispatch.Arrival;
import dev.laurel.engine.ordered.Lineage;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.Edits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Offers an admitted event to the achievements in catalog order, then each unlock that it caused.
 */
final class PlayerFold {
  private static final int NO_EDITION = Integer.MAX_VALUE;

  private final Catalog catalog;
  private final Teller teller;
  private final BiConsumer<Event, Problem> problems;
  private final Reports reports;
  private final Budget budget;
  private final Story story;
  private final Map<String, Long> withoutValue;
  private final Frame ofEvent;
  private final Frame ofEcho;
  private final Holdings holdings = new Holdings();
  private final Seasons seasons;
  private final Fold fold;
  private final Listeners onUnlock;
  private final Queue<Echo> echoes = new ArrayDeque<>();

  private final Contributions contributions;
  private Arrival arrival = new Arrival(0, Dispatch.LIVE);
  // While an ordered backfill's unlock comes back: that backfill's edition.
  private int historySince = NO_EDITION;
  // A backfill's last command, which tells whose erase is still ahead.
  private int position = Integer.MAX_VALUE;
  private @Nullable Scope scope;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long fetched;

  private long[] candidates = new long[1];

  /** It counts expressions with no value in {@code withoutValue}, by achievement. */
  PlayerFold(
      Catalog catalog,
      Edits edits,
      Teller teller,
      BiConsumer<Event, Problem> badAttributes,
      Dispatch dispatch,
      Story story,
      Map<String, Long> withoutValue) {
    this.catalog = catalog;
    this.teller = teller;
    this.story = story;
    this.withoutValue = withoutValue;
    reports = teller.reports();
    problems = (event, problem) -> reports.add(event, problem, badAttributes);
    ofEvent = new Frame(catalog.slots());
    ofEcho = new Frame(catalog.slots());
    ofEcho.cause(ofEvent);
    budget = ofEvent.budget();
    seasons = new Seasons(catalog);
    onUnlock = requireNonNull(catalog.listeners(EventTypes.UNLOCK));
    contributions =
        new Contributions(
            catalog, seasons, holdings, story, dispatch, this::isErasedLater, new ArrayList<>());
    Unlocks unlocks = teller.unlocks();
    Referee unopposed =
        (scope, earned, out) -> out.accept(unlocks.unlock(earned, earned.holder(), null, null));
    fold = new Fold(unlocks, edits, holdings, unopposed, story);
  }

  void take(Player player, Event event, Arrival came) {
    Listeners listeners = catalog.listeners(event.type());
    if (listeners == null) {
      return;
    }
    begin(came, 1);
    Screen.bind(event, listeners, ofEvent, problems);
    offer(player, listeners, ofEvent, null);
    finish(player);
  }

  private void begin(Arrival came, long parts) {
    budget.begin(parts, catalog.prices());
    arrival = came;
    ofEvent.receipt(came.receipt());
    ofEcho.receipt(came.receipt());
    fold.begin(came.origin().history());
  }

  /** Publishes what the ordered stage has settled. Returns whether it stands. */
  boolean take(Player player, Result.Told told, Arrival came) {
    boolean stands = teller.tell(player, told, catalog);
    reports.finish();
    fold.keep();
    if (stands) {
      echo(player, told, came);
    }
    return stands;
  }

  void echo(Player player, Result.Told told, Arrival came) {
    Achievement source = catalog.achievement(told.outcome().achievement());
    if (told.outcome() instanceof Unlock unlock
        && source != null
        && source.ordered()
        && !player.isNoOne()
        && onUnlock.size() > 0) {
      Origin origin = came.origin().history() ? came.origin() : told.lineage().origin().asNews();
      begin(new Arrival(came.receipt(), came.lane(), origin), told.lineage().parts());
      var cause = new Event("", player.name(), "", told.time(), Attributes.NONE);
      catalog.zoneReads().bindNamed(cause, told.lineage().zone(), ofEvent);
      echoes.add(new Echo(unlock, source, told.lineage().with(origin)));
      historySince = told.lineage().origin().history() ? source.seat().since() : NO_EDITION;
      finish(player);
      historySince = NO_EDITION;
    }
  }

  /**
   * An achievement that was refolded with the unlock's own, or since, may have paid for it before.
   */
  private Origin originFor(Achievement achievement) {
    return achievement.seat().since() >= historySince
        ? arrival.origin().asHistory()
        : arrival.origin();
  }

  void moveTo(int command) {
    position = command;
  }

  boolean isErasedLater(String player) {
    return teller.sanctions().erasedAt(player) > position;
  }

  boolean folds(Amendment amendment) {
    Achievement achievement = catalog.achievement(amendment.achievement());
    return achievement != null && catalog.folds(achievement);
  }

  /** See {@link Teller#revoke}. */
  void revoke(Player player, Amendment revoke, Achievement source, int command, Arrival came) {
    teller.revoke(player, revoke, source, command, came);
  }

  /** Returns whether the grant or revoke has done anything to the player's own record. */
  boolean amend(Player player, Amendment amendment, int command, Arrival came) {
    Achievement achievement = requireNonNull(catalog.achievement(amendment.achievement()));
    Object key = ScopeKeys.of(achievement, amendment.scope());
    if (key == null) {
      return false;
    }
    if (!amendment.owner().isEmpty()) {
      // Version 1 went on counting a player whom it had told of an owner's revoke.
      teller.recount(player, achievement);
      fold.keep();
    }
    begin(came, 1);
    ofEvent.beginWithoutEvent(player.name(), came.receipt());
    try {
      if (achievement.ordered()) {
        contributions.send(player, achievement, amendment, key, command, came);
      } else {
        fold.amend(
            new Scope(achievement, player, key, ofEvent),
            amendment.kind(),
            amendment.tier(),
            command);
      }
    } catch (RuntimeException | Error failure) {
      skip(achievement, ofEvent, failure);
    }
    publish(player, achievement, null);
    finish(player);
    return amendment.owner().isEmpty();
  }

  /** Offers the unlocks so far, and those that they cause, and is then done with the event. */
  private void finish(Player player) {
    for (Echo echo = echoes.poll(); echo != null; echo = echoes.poll()) {
      Screen.bind(echo.event(), onUnlock, ofEcho, problems);
      offer(player, onUnlock, ofEcho, echo);
    }
    contributions.send(player, arrival);
    reports.finish();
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
    int overBudget = 0;
    for (int word = 0; word < listeners.words(); word++) {
      for (long rest = candidates[word]; rest != 0; rest &= rest - 1) {
        Listener listener = listeners.get(word * 64 + Long.numberOfTrailingZeros(rest));
        if (current != null && listener.number() != current.number()) {
          turn(player, current, matched, frame, echo);
          current = null;
        }
        long marks = Shortcuts.marks(listener, player);
        boolean finished = Shortcuts.isFinished(listener, marks);
        if ((skipping && finished)
            || listener.number() == overBudget
            || (echo != null && echo.isHiddenFrom(listener.achievement()))) {
          continue;
        }
        if (finished) {
          budget.close();
        } else {
          budget.open(listener.number(), echo != null);
        }
        try {
          if (matches(listener, frame, gatesPassed)
              && !(skipping && Shortcuts.counts(listener, marks, player, frame))) {
            matched = (current == null ? 0 : matched) | listener.trigger().bit();
            current = listener.achievement();
          }
        } catch (OverBudgetException past) {
          skip(listener.achievement(), frame, past);
          overBudget = listener.number();
          current = null;
        }
      }
    }
    if (current != null) {
      turn(player, current, matched, frame, echo);
    }
    budget.close();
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
    countWithoutValue(listener.achievement(), frame.withoutValue() - before);
    story.missed(listener.achievement(), listener.trigger(), frame, false);
    return false;
  }

  private void turn(
      Player player, Achievement achievement, long matched, Frame frame, @Nullable Echo echo) {
    long before = frame.withoutValue();
    try {
      if (achievement.ordered()) {
        contributions.add(
            player, achievement, matched, frame, lineage(echo).with(originFor(achievement)));
      } else {
        fold.inHistory(originFor(achievement).history());
        foldOwn(player, achievement, matched, frame);
      }
    } catch (RuntimeException | Error failure) {
      skip(achievement, frame, failure);
    }
    countWithoutValue(achievement, frame.withoutValue() - before);
    publish(player, achievement, echo);
  }

  private void countWithoutValue(Achievement achievement, long count) {
    if (count != 0) {
      withoutValue.merge(achievement.id(), count, Long::sum);
    }
  }

  private void skip(Achievement achievement, Frame frame, Throwable failure) {
    Problem problem = fold.skip(achievement, frame, failure);
    if (!achievement.seat().shadow()) {
      reports.add(frame.event(), problem, teller.outputs()::problem);
    }
  }

  private void publish(Player player, Achievement source, @Nullable Echo echo) {
    List<Outcome> outcomes = fold.outcomes();
    for (int i = 0; i < outcomes.size(); i++) {
      boolean comesBack = teller.tell(player, outcomes.get(i), source, originFor(source));
      if (comesBack && onUnlock.size() > 0 && outcomes.get(i) instanceof Unlock unlock) {
        echoes.add(new Echo(unlock, source, lineage(echo).through(source)));
      }
    }
    fold.keep();
  }

  private Lineage lineage(@Nullable Echo echo) {
    return echo != null
        ? echo.lineage()
        : new Lineage(List.of(), catalog.zoneReads().takeNamed(ofEvent), arrival.origin());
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
}
