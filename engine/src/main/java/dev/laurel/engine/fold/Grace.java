package dev.laurel.engine.fold;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.fold.Scope.Note;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When scopes end, and which a late claim may still reach. */
public final class Grace {
  private Grace() {}

  /** The end of the scope's period or its {@code until}, whichever is first. */
  public static long end(Scope scope) {
    return Math.min(scope.achievement().season().until(), periodEnd(scope));
  }

  /** In the zone of the event at hand. */
  public static long periodEnd(Scope scope) {
    return scope.achievement().scoping().period() == null ? Long.MAX_VALUE : periodStart(scope, 1);
  }

  /** When the scope's period begins, or one so many after it. */
  static long periodStart(Scope scope, int later) {
    Period period = requireNonNull(scope.achievement().scoping().period());
    Calendar calendar = scope.achievement().scoping().calendar();
    return calendar.start(
        period, ScopeKeys.period(scope.key()) + later, calendar.zoneOf(scope.frame()));
  }

  static void note(Scope scope) {
    if (scope.achievement().earning().grace() > 0 && scope.note(Note.ENDS) == null) {
      scope.note(Note.ENDS, end(scope));
      list(scope, true);
    }
  }

  static void drop(Scope scope) {
    if (scope.note(Note.ENDS) != null) {
      list(scope, null);
      scope.note(Note.ENDS, null);
    }
  }

  private static void list(Scope scope, @Nullable Boolean listed) {
    scope
        .holder()
        .put(
            Cell.BY_END.of(scope.achievement()), tuple(scope.note(Note.ENDS), scope.key()), listed);
  }

  /** The keys of the scopes that ended within the grace before this time, oldest first. */
  public static List<Object> claimable(Achievement achievement, Holder holder, long time) {
    var keys = new ArrayList<Object>();
    Table byEnd = holder.table(Cell.BY_END.of(achievement));
    for (var e = byEnd.ceiling(tuple(time - achievement.earning().grace()));
        e != null && longPart(e.key(), 0) <= time;
        e = byEnd.after(e.key())) {
      keys.add(part(e.key(), 1, Object.class));
    }
    return keys;
  }
}
