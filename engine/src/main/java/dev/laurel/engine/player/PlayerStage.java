package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Step;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Dispatch.Arrival;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The players of one partition, as a state machine for one thread: events in, unlocks, notices and
 * problems out. The same events from the same store always give the same outputs.
 */
public final class PlayerStage {
  /**
   * A player who has had an event admitted, or has been told of anything.
   *
   * @param firstTime the least time of those events, or 0 without any
   * @param lastTime the greatest
   * @param progress every scope touched, as it stood at {@code lastTime}
   */
  public record Summary(
      String player, long events, long firstTime, long lastTime, List<Progress> progress) {}

  /** How many events are best given to {@link #expect} at a time. */
  public static final int READ_AHEAD = 32;

  private final Holders<Player> players;
  private final Outputs outputs;
  private final Dispatch dispatch;
  private final Census census;
  private final ReadAhead readAhead;
  private final Story story = new Story();
  private final long[] withoutValue;
  private Catalog catalog;
  private PlayerFold fold;

  /** For a catalog with no ordered achievement. */
  public PlayerStage(Catalog catalog, Store store, Outputs outputs) {
    this(catalog, store, outputs, new Dispatch(catalog, 0, 1));
    if (catalog.anyOrdered()) {
      throw new IllegalArgumentException("A catalog with an ordered achievement needs a Dispatch.");
    }
  }

  /** What events bring to ordered achievements goes to the dispatch. */
  public PlayerStage(Catalog catalog, Store store, Outputs outputs, Dispatch dispatch) {
    this.dispatch = dispatch;
    census = new Census(store);
    this.catalog = catalog;
    this.outputs = outputs;
    players = new Holders<>(store, 'P', Player::new);
    readAhead = new ReadAhead(players);
    withoutValue = new long[catalog.achievements().size() + 1];
    fold = new PlayerFold(catalog, players.edits(), outputs, dispatch, census, story, withoutValue);
  }

  /**
   * Admits the event and folds it. This reads the store and never writes it.
   *
   * @param receipt the greatest append time so far in its partition
   */
  public Admission accept(Event event, long receipt) {
    return accept(event, new Arrival(receipt, Dispatch.LIVE));
  }

  /** The same for an event that may be part of an import. */
  public Admission accept(Event event, Arrival arrival) {
    Player player = players.get(event.player());
    long hash = Identities.hash(event.type(), event.id());
    if (!player.identities.add(event.time(), hash)) {
      return Admission.RESEND;
    }
    players.changed(player);
    Problem rejection = Screen.rejection(event, arrival.receipt());
    if (rejection == null && player.identities.isRecent(hash)) {
      rejection = reused(event);
    }
    if (rejection != null) {
      outputs.problem(event, rejection);
      return Admission.REJECTED;
    }
    if (player.isUnseen()) {
      census.sawNewPlayer();
    }
    player.admit(hash, event.time());
    fold.take(player, event, arrival);
    return Admission.ADMITTED;
  }

  /** Publishes a result of the ordered stage, unless it is a repeat, and folds an unlock in it. */
  public void accept(Result result, Arrival arrival) {
    Player player = players.get(result.player());
    if (!player.identities.add(result.time(), Identities.hash("", result.id()))) {
      return;
    }
    players.changed(player);
    if (result instanceof Result.Reported reported) {
      outputs.problem(reported.event(), reported.problem());
      return;
    }
    if (player.isUnseen()) {
      census.sawNewPlayer();
    }
    fold.take(player, (Result.Told) result, arrival);
  }

  /** Says which events come next. It changes nothing but speed. */
  public void expect(List<Event> events) {
    readAhead.fetch(events, catalog);
  }

  private static Problem reused(Event event) {
    return new Problem(
        Reason.REUSED_ID,
        "The id %s was just used for an event of this type at another time. Give each event its own id, and a resend its first time."
            .formatted(BadEventException.quote(event.id())));
  }

  /** Writes every changed player. Nothing else writes the store. */
  public void save() {
    players.save();
    census.save();
  }

  /** How many players have changed since the last save. */
  public int unsaved() {
    return players.unsaved();
  }

  /** The estimated heap bytes of the live players. */
  public long weight() {
    return players.weight();
  }

  /** Forgets saved players, the least used first. */
  public void shrinkTo(long bytes) {
    players.shrinkTo(bytes);
  }

  /** Goes on under a catalog of the same {@link Catalog#meaning}. */
  public void reword(Catalog next) {
    catalog = catalog.reworded(next);
    fold = new PlayerFold(next, players.edits(), outputs, dispatch, census, story, withoutValue);
  }

  /** From now on, tells what each event does to each achievement that listens to its type. */
  public void explain(Consumer<Step> steps) {
    story.tellTo(steps);
  }

  /** For each achievement that had any since this stage was made, the expressions with no value. */
  public Map<String, Long> withoutValue() {
    var counts = new LinkedHashMap<String, Long>();
    for (Achievement achievement : catalog.achievements()) {
      if (withoutValue[achievement.number()] > 0) {
        counts.put(achievement.id(), withoutValue[achievement.number()]);
      }
    }
    return counts;
  }

  /** Every scope that the player has touched, with windows and streaks as they stand at a time. */
  public List<Progress> progress(String player, long now) {
    Player found = players.find(player);
    return found == null ? List.of() : progress(found, now);
  }

  private List<Progress> progress(Player player, long now) {
    var frame = new Frame(catalog.slots());
    frame.beginWithoutEvent(player.name(), now);
    var all = new ArrayList<Progress>();
    for (Achievement achievement : catalog.achievements()) {
      all.addAll(Progress.in(achievement, player, frame));
    }
    return all;
  }

  public Rarity rarity() {
    return census.rarity(catalog);
  }

  /** Visits every player, in no set order. */
  public void forEachPlayer(Consumer<Summary> visitor) {
    players.forEach(
        player -> {
          long events = player.identities.admitted();
          if (!player.isUnseen()) {
            visitor.accept(
                new Summary(
                    player.name(),
                    events,
                    player.firstTime,
                    player.lastTime,
                    progress(player, player.lastTime)));
          }
        });
  }

  /**
   * At most so many of the player's unlocks and notices numbered below {@code before}, newest
   * first.
   */
  public List<Outcome> log(String player, long before, int most) {
    Player found = players.find(player);
    return found == null ? List.of() : found.log.read(catalog.game(), before, most);
  }
}
