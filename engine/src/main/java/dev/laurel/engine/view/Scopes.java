package dev.laurel.engine.view;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Scoping;
import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Fold;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.ordered.Standings;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import dev.laurel.engine.state.Values;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the scopes of one holder that are worth showing, as they stand at a viewpoint. */
final class Scopes {
  private final Viewpoint viewpoint;
  private final Frame frame;
  private @Nullable Scope opened;

  Scopes(Catalog catalog, Viewpoint viewpoint) {
    this.viewpoint = viewpoint;
    frame = viewpoint.frame(catalog);
  }

  /** The best of those that the holder has touched, of an achievement that is no rank. */
  List<ScopeView> in(Achievement achievement, Holder holder) {
    if (!achievement.scoping().scoped()) {
      Scope only = open(achievement, holder, ScopeKeys.ONLY);
      return only.isBlank() ? List.of() : List.of(view(only));
    }
    var best = new TreeSet<>(ScopeView.BEST_FIRST);
    forEachKey(
        achievement,
        holder.table(Cell.SCOPES.of(achievement)),
        key -> offer(open(achievement, holder, key), best));
    return List.copyOf(best);
  }

  /** Only a `per` hides where a holder is ranked, and then every running rank is searched. */
  List<ScopeView> inRanks(Achievement achievement, Standings standings) {
    List<List<String>> scopes = List.of();
    if (achievement.scoping().per().isEmpty()) {
      scopes = List.of(presentNames(achievement));
    } else if (viewpoint.scopes() > 0) {
      scopes = standings.scopesInPlay(achievement, Integer.MAX_VALUE);
    }
    var best = new TreeSet<>(ScopeView.BEST_FIRST);
    for (List<String> scope : scopes) {
      standings.row(achievement, scope, frame).ifPresent(row -> offer(row, best));
    }
    return List.copyOf(best);
  }

  /** The present scope or, with a `per`, one that stands for any that is new. */
  Scope present(Achievement achievement, Holder holder) {
    Scoping scoping = achievement.scoping();
    Object key = scoping.per().isEmpty() ? ScopeKeys.ONLY : "";
    return open(achievement, holder, scoping.period() == null ? key : period(achievement, 0));
  }

  /** It is good until the next is opened. */
  private Scope open(Achievement achievement, Holder holder, Object key) {
    opened =
        opened == null
            ? new Scope(achievement, holder, key, frame)
            : opened.turnTo(achievement, holder, key, frame);
    return opened;
  }

  /** The name of the present period, if it has periods. */
  List<String> presentNames(Achievement achievement) {
    return achievement.scoping().period() == null
        ? List.of()
        : ScopeKeys.names(achievement.scoping(), period(achievement, 0));
  }

  Frame frame() {
    return frame;
  }

  private void forEachKey(Achievement achievement, Table rows, Consumer<Object> visitor) {
    if (achievement.scoping().period() == null || viewpoint.scopes() > 0) {
      rows.forEach((key, row) -> visitor.accept(key));
      return;
    }
    // Keys begin with their period, so the past is never read.
    long first = firstClaimable(achievement);
    Object from = achievement.scoping().per().isEmpty() ? first : Values.tuple(first);
    for (Table.Entry row = rows.ceiling(from); row != null; row = rows.after(row.key())) {
      visitor.accept(row.key());
    }
  }

  private void offer(Scope scope, NavigableSet<ScopeView> best) {
    if (scope.isBlank()) {
      return;
    }
    ScopeView view = view(scope);
    if (view.present() || viewpoint.scopes() > 0) {
      best.add(view);
    }
    if (best.size() > Math.max(1, viewpoint.scopes())) {
      best.pollLast();
    }
  }

  ScopeView view(Scope scope) {
    Progress progress;
    try {
      progress = Progress.now(scope);
    } catch (RuntimeException | Error failure) {
      // One custom measure that fails must not cost the player the whole page.
      Fold.throwUnlessRepeatable(failure);
      Number target = scope.nextTier().target();
      return new ScopeView(
          scope.names(), true, Progress.Status.IN_PROGRESS, null, target, Map.of(), List.of());
    }
    return ScopeView.of(progress, isPresent(scope, progress));
  }

  private boolean isPresent(Scope scope, Progress progress) {
    Achievement achievement = scope.achievement();
    if (achievement.scoping().period() == null || scope.key().equals(ScopeKeys.ONLY)) {
      return true;
    }
    long own = ScopeKeys.period(scope.key());
    long present = period(achievement, 0);
    return own == present
        || (progress.status() == Progress.Status.READY
            && own < present
            && own >= firstClaimable(achievement));
  }

  private long firstClaimable(Achievement achievement) {
    long grace = achievement.earning().grace();
    return period(achievement, grace > 0 ? grace + 1 : 0);
  }

  private long period(Achievement achievement, long millisAgo) {
    Calendar calendar = achievement.scoping().calendar();
    Period period = requireNonNull(achievement.scoping().period());
    return calendar.number(period, viewpoint.now() - millisAgo, calendar.zoneOf(frame));
  }
}
