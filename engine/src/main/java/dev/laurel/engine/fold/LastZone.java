package dev.laurel.engine.fold;

import dev.laurel.engine.calendar.Zones;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Holder;
import org.jspecify.annotations.Nullable;

/** The zone that a player's events last gave a calendar. Only views read it, to know the day. */
public final class LastZone {
  // No achievement has the number 0. Part of the stored form.
  private static final int CELL = Cell.key(0, 55);

  private LastZone() {}

  static void note(Scope scope) {
    Expression zone = scope.achievement().scoping().calendar().zone();
    if (zone == null || scope.achievement().ordered()) {
      return;
    }
    Frame cause = scope.frame().cause();
    // What is paid must not depend on this, so it costs the event nothing.
    if (zone.peekFree(cause) instanceof String name
        && !name.equals(of(scope.holder()))
        && Zones.find(name) != null) {
      scope.holder().cells().put(CELL, name.strip());
    }
  }

  public static @Nullable String of(Holder player) {
    return (String) player.cells().get(CELL);
  }
}
