package dev.laurel.engine.fold;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import dev.laurel.engine.state.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a player holds, and held before the event at hand, which is what {@code requires} reads. */
public final class Holdings {
  private record Holding(int achievement, @Nullable Object scope) {}

  private final Map<Holding, Boolean> before = new HashMap<>();

  private final boolean byPayments;
  private BiFunction<String, Achievement, Set<List<String>>> takenBack = (player, one) -> Set.of();

  public Holdings() {
    this(false);
  }

  /** A fold that goes {@code byPayments} is for players whose progress is being refolded. */
  public Holdings(boolean byPayments) {
    this.byPayments = byPayments;
  }

  /** Says in which scopes a player's unlock has been taken back: one with no parts is all. */
  public void disregard(BiFunction<String, Achievement, Set<List<String>>> scopes) {
    takenBack = scopes;
  }

  void begin() {
    if (!before.isEmpty()) {
      before.clear();
    }
  }

  /** The first achievement that this one requires and the player did not hold, if any. */
  public @Nullable Achievement lacking(
      Achievement achievement, Holder player, Object scope, Catalog catalog) {
    for (int i = 0; i < achievement.requires().size(); i++) {
      Achievement required = requireNonNull(catalog.achievement(achievement.requires().get(i)));
      boolean sameScope =
          required.earning().repeat() == Repeat.EACH
              && required.scoping().sameAs(achievement.scoping());
      Object where = sameScope ? scope : null;
      Boolean held = before.get(new Holding(required.number(), where));
      if (byPayments) {
        held = isPaid(required, player, where);
      }
      if (!(held != null ? held : holds(required, player, where))
          || isTakenBack(required, player, where)) {
        return required;
      }
    }
    return null;
  }

  /** With no scope, whether it is in all that are held. */
  private boolean isTakenBack(Achievement required, Holder player, @Nullable Object scope) {
    Set<List<String>> scopes = takenBack.apply(player.name(), required);
    if (scopes.isEmpty() || required.earning().repeat() != Repeat.EACH) {
      return !scopes.isEmpty();
    }
    if (scope != null) {
      return scopes.contains(ScopeKeys.names(required.scoping(), scope));
    }
    long withdrawn =
        scopes.stream()
            .map(names -> ScopeKeys.of(required, names))
            .filter(key -> key != null && holds(required, player, key))
            .count();
    return withdrawn > 0 && withdrawn == player.cells().getLong(Cell.HELD.of(required));
  }

  private static boolean isPaid(Achievement achievement, Holder player, @Nullable Object scope) {
    if (scope == null) {
      return !player.table(Cell.COUNTED.of(achievement)).isEmpty();
    }
    List<String> names = ScopeKeys.names(achievement.scoping(), scope);
    return new Payment(
            player,
            achievement.binding(),
            Payment.key(achievement.binding(), names, achievement.tiers().get(0).number()))
        .isHeld();
  }

  /** With no scope, whether it is held in any. */
  public static boolean holds(Achievement achievement, Holder holder, @Nullable Object scope) {
    if (!Scope.inRows(achievement)) {
      return Marks.has(holder.cells().getLong(Cell.MARKS.of(achievement)), Marks.HELD);
    }
    if (scope == null) {
      return holder.cells().getLong(Cell.HELD.of(achievement)) > 0;
    }
    Object row =
        holder.cells().get(Cell.SCOPES.of(achievement)) instanceof Table rows
            ? rows.get(scope)
            : null;
    return row != null && Marks.has((Long) Values.elements(row).get(0), Marks.HELD);
  }

  void set(Scope scope, boolean held) {
    Achievement achievement = scope.achievement();
    boolean was = Marks.has(scope.marks(), Marks.HELD);
    remember(scope);
    scope.marks(held ? scope.marks() | Marks.HELD : scope.marks() & ~Marks.HELD);
    if (held != was && Scope.inRows(achievement)) {
      int cell = Cell.HELD.of(achievement);
      scope.holder().cells().put(cell, scope.holder().cells().getLong(cell) + (held ? 1 : -1));
    }
  }

  private void remember(Scope scope) {
    Achievement achievement = scope.achievement();
    if (!achievement.ordered()) {
      before.putIfAbsent(
          new Holding(achievement.number(), null), holds(achievement, scope.holder(), null));
      before.putIfAbsent(
          new Holding(achievement.number(), scope.key()), Marks.has(scope.marks(), Marks.HELD));
    }
  }
}
