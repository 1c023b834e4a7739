package dev.laurel.engine.fold;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.fold.Scope.Note;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When scopes end, and which a late claim may still reach. */
public final class Grace {
  private Grace() {}

  /** The end of the scope's period, in the zone of the event at hand, or its {@code until}. */
  public static long end(Scope scope) {
    Achievement achievement = scope.achievement();
    Period period = achievement.scoping().period();
    Calendar calendar = achievement.scoping().calendar();
    return Math.min(
        achievement.season().until(),
        period == null
            ? Long.MAX_VALUE
            : calendar.start(
                period, ScopeKeys.period(scope.key()) + 1, calendar.zoneOf(scope.frame())));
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
    int cell = Cell.BY_END.of(scope.achievement());
    Table byEnd = scope.holder().table(cell);
    byEnd.put(tuple(scope.note(Note.ENDS), scope.key()), listed);
    scope.holder().cells().put(cell, byEnd);
  }

  /** The keys of the scopes that ended within the grace before this time, oldest first. */
  static List<Object> claimable(Achievement achievement, Holder holder, long time) {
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
