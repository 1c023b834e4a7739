package dev.laurel.engine.fold;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.achievement.Stat;
import dev.laurel.engine.achievement.Tier;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a holder stands in one scope of an achievement.
 *
 * @param progress null is no value
 * @param target that of the next tier or, when none is left, of the last
 * @param tiers how many are earned; with {@code repeat: always}, 1 once it is held
 */
public record Progress(
    Achievement achievement,
    String holder,
    List<String> scope,
    Status status,
    @Nullable Number progress,
    Number target,
    int tiers,
    List<StatValue> stats) {

  private static final Set<Object> ONE_SCOPE = Set.of(ScopeKeys.ONLY);

  /** What can come of it. */
  public enum Status {
    IN_PROGRESS,
    READY,
    COOLING_DOWN,
    UNLOCKED,
    /** It expired, or others came first. */
    OVER
  }

  /**
   * A stat as it stands.
   *
   * @param missing the values of its {@code of} that it has not seen
   */
  public record StatValue(Stat stat, @Nullable Number value, List<Object> missing) {}

  /** How much of the target it has, from 0 to 1. */
  public double share() {
    return share(progress, target);
  }

  public static double share(@Nullable Number progress, Number target) {
    return progress == null
        ? 0
        : Math.max(0, Math.min(1, progress.doubleValue() / target.doubleValue()));
  }

  public static Progress of(Scope scope) {
    Achievement achievement = scope.achievement();
    var stats = new ArrayList<StatValue>(achievement.stats().size());
    for (Stat stat : achievement.stats()) {
      int at = stats.size();
      List<Object> missing = scope.isFrozen() ? List.of() : stat.measure().missing(scope.state(at));
      stats.add(new StatValue(stat, scope.value(at), missing));
    }
    Number progress = scope.progress();
    long earned = scope.earned();
    int tiers = Math.max(Marks.tiers(earned), Marks.has(earned, Marks.HELD) ? 1 : 0);
    tiers = Math.max(tiers, tiersPaid(scope));
    // A period that a backfill has left unpaid is over, though its target was reached.
    int reached = tiers;
    tiers = UnpaidPeriods.tiersPaid(scope, reached);
    boolean held = tiers > 0 && tiers == reached;
    List<Tier> all = achievement.tiers();
    Number target = all.get(Math.min(tiers, all.size() - 1)).target();
    Status status = Status.IN_PROGRESS;
    if (Marks.has(earned, Marks.DONE)
        || (tiers == all.size() && achievement.earning().repeat() != Repeat.ALWAYS)) {
      status = held ? Status.UNLOCKED : Status.OVER;
      // A progress that read the unlocking event cannot be worked out again.
      progress = held && !Scope.reaches(progress, target) ? target : progress;
    } else if (Ageing.isOver(scope)) {
      status = Status.OVER;
    } else if (Fold.isCoolingDown(scope)) {
      status = Status.COOLING_DOWN;
    } else if (achievement.earning().when() != 0 && Scope.reaches(progress, target)) {
      status = Status.READY;
    }
    return new Progress(
        achievement, scope.frame().holder(), scope.names(), status, progress, target, tiers, stats);
  }

  /** What was paid stays held, though the present rules may not give it. */
  private static int tiersPaid(Scope scope) {
    List<Tier> tiers = scope.achievement().tiers();
    int held = 0;
    while (Payment.mayDiffer(scope.holder(), scope.achievement().binding())
        && held < tiers.size()
        && Payment.of(scope, tiers.get(held)).isHeld()) {
      held++;
    }
    return held;
  }

  /** Every scope that the holder has touched, as it stands at the frame's time. Changes nothing. */
  public static List<Progress> in(Achievement achievement, Holder holder, Frame frame) {
    var all = new ArrayList<Progress>();
    for (Object key : keys(achievement, holder)) {
      var scope = new Scope(achievement, holder, key, frame);
      if (!scope.isBlank() || tiersPaid(scope) > 0) {
        all.add(now(scope));
      }
    }
    return all;
  }

  private static Set<Object> keys(Achievement achievement, Holder holder) {
    if (!Scope.inRows(achievement)) {
      return ONE_SCOPE;
    }
    var keys = new LinkedHashSet<Object>();
    if (holder.cells().get(Cell.SCOPES.of(achievement)) instanceof Table rows) {
      rows.forEach((key, row) -> keys.add(key));
    }
    if (Payment.mayDiffer(holder, achievement.binding())
        && achievement.earning().repeat() == Repeat.EACH) {
      Payment.scopesHeld(holder, achievement.binding())
          .forEach(names -> keys.add(requireNonNull(ScopeKeys.of(achievement, names))));
    } else if (keys.isEmpty() && Payment.mayDiffer(holder, achievement.binding())) {
      keys.add(ScopeKeys.ONLY);
    }
    return keys;
  }

  /** The scope once time has run on to the frame's, which is then undone. */
  public static Progress now(Scope scope) {
    int untouched = scope.holder().edits().mark();
    try {
      scope.advance();
      return of(scope);
    } finally {
      scope.holder().edits().undo(untouched);
    }
  }
}
