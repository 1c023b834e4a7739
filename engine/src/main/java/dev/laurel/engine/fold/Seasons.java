package dev.laurel.engine.fold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Rotation;
import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Digests;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whether {@code from}, {@code until} and {@code rotation} let an achievement count now. */
public final class Seasons {
  // A draw takes a hash for each member, and active players come back for the same one.
  private static final int DRAWS_KEPT = 10_000;

  private record Draw(Rotation rotation, long period, String holder) {}

  private final Catalog catalog;
  private final Map<Draw, List<String>> draws = new LinkedHashMap<>();

  public Seasons(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Step 1: the keys of the scopes in which the frame's event counts for the frame's holder. */
  public List<Object> scopes(Achievement achievement, Frame frame, FoldTrace trace) {
    if (!achievement.season().admits(frame.event().time())) {
      trace.stopped(achievement, frame, "it came before `from`, or at or after `until`");
      return List.of();
    }
    if (!isDrawn(achievement, frame)) {
      trace.stopped(achievement, frame, "its rotation had not drawn it for this period");
      return List.of();
    }
    List<Object> scopes = ScopeKeys.of(achievement.scoping(), frame);
    if (scopes.size() > 1) {
      Prices.spendOnScopes(achievement, scopes.size(), frame);
    }
    if (scopes.isEmpty()) {
      trace.stopped(achievement, frame, "`per` had no value");
    }
    return scopes;
  }

  /** Whether its rotation, if it has one, has drawn it for the frame's holder and period. */
  public boolean isDrawn(Achievement achievement, Frame frame) {
    Rotation rotation = achievement.season().rotation();
    if (rotation == null) {
      return true;
    }
    Period period = requireNonNull(achievement.scoping().period());
    Calendar calendar = achievement.scoping().calendar();
    var draw =
        new Draw(rotation, calendar.number(period, frame), rotation.same() ? "" : frame.holder());
    if (draws.size() > DRAWS_KEPT) {
      draws.remove(draws.keySet().iterator().next());
    }
    return draws
        .computeIfAbsent(draw, unused -> deal(draw, calendar, period))
        .contains(achievement.id());
  }

  private List<String> deal(Draw draw, Calendar calendar, Period period) {
    long start = calendar.start(period, draw.period(), calendar.clock().zone());
    String common =
        String.join(
            "|", draw.rotation().name(), calendar.name(period, draw.period()), draw.holder(), "");
    return catalog.members(draw.rotation()).stream()
        .filter(member -> member.season().admits(start))
        .map(
            member ->
                Map.entry(Digests.sha256((common + member.id()).getBytes(UTF_8)), member.id()))
        .sorted(Map.Entry.comparingByKey(Arrays::compareUnsigned))
        .limit(draw.rotation().pick())
        .map(Map.Entry::getValue)
        .toList();
  }
}
