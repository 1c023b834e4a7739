package dev.laurel.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.state.Cells;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Gives the achievements of a catalog their seats, after those of the one before. */
final class Seating {
  private static final int MOST_NUMBERS = (1 << (Cells.KEY_BITS - Cells.FIELD_BITS)) - 1;

  private final List<Achievement> achievements;
  private final Map<String, Seat> seats;
  private final int edition;
  private final Set<String> acrossScopes = new HashSet<>();
  private int numbersUsed;

  private Seating(List<Achievement> achievements, Roster before) {
    this.achievements = achievements;
    seats = new LinkedHashMap<>(before.seats());
    edition = before.edition() + 1;
    numbersUsed = before.numbersUsed();
    for (Achievement achievement : achievements) {
      // With these, an event in one scope reads or changes the others.
      if (achievement.ordered()
          && (achievement.earning().repeat() != Repeat.EACH
              || achievement.earning().grace() > 0
              || achievement.scoping().expires())) {
        acrossScopes.add(requireNonNull(achievement.contest()).name(achievement));
      }
    }
    seats.values().stream()
        .map(Seat::route)
        .filter(route -> !route.byScope())
        .forEach(route -> acrossScopes.add(route.contest()));
  }

  static Roster first(List<Achievement> achievements) {
    return new Seating(achievements, new Roster(-1, 0, Map.of(), Map.of()))
        .roster(achievement -> true, Set.of());
  }

  static Roster after(Catalog deployed, Catalog next, Refolds refolds) {
    var needs = new Needs(next);
    Set<String> refolded = needs.refoldedAfter(deployed, refolds);
    return new Seating(next.achievements(), deployed.roster())
        .roster(achievement -> refolded.contains(achievement.id()), needs.shadowsOf(refolded));
  }

  private Roster roster(Predicate<Achievement> refolded, Set<String> shadowed) {
    var present = new HashSet<String>();
    var shadows = new LinkedHashMap<String, Integer>();
    for (Achievement achievement : byFirstType()) {
      present.add(achievement.id());
      if (refolded.test(achievement)) {
        seats.put(achievement.id(), newSeat(achievement));
      } else if (shadowed.contains(achievement.id())) {
        shadows.put(achievement.id(), nextNumber());
      }
    }
    seats.replaceAll((id, seat) -> present.contains(id) ? seat : seat.at(0, seat.since()));
    return new Roster(edition, numbersUsed, seats, shadows);
  }

  /** Achievements on the same event type get neighbouring numbers, so their state lies together. */
  private List<Achievement> byFirstType() {
    var byType = new LinkedHashMap<String, List<Achievement>>();
    for (Achievement achievement : achievements) {
      String type = achievement.triggers().get(0).events().get(0);
      byType.computeIfAbsent(type, unused -> new ArrayList<>()).add(achievement);
    }
    return byType.values().stream().flatMap(List::stream).toList();
  }

  private Seat newSeat(Achievement achievement) {
    Seat old = seats.get(achievement.id());
    int number = nextNumber();
    return new Seat(
        number,
        old == null ? number : old.paymentsNumber(),
        edition,
        achievement.earning().repeat(),
        route(achievement, old == null ? Seat.Route.NONE : old.route()));
  }

  private Seat.Route route(Achievement achievement, Seat.Route old) {
    Contest contest = achievement.contest();
    if (contest == null) {
      return old;
    }
    String name = contest.name(achievement);
    var needed =
        new Seat.Route(
            name, !acrossScopes.contains(name), !contest.contested(), achievement.ranked());
    if (old.equals(Seat.Route.NONE)) {
      return needed;
    }
    if (old.serves(needed) && (contest.pool() == null || old.contest().equals(name))) {
      return old;
    }
    throw new RosterException(
        ("`%s` is ordered, and what it has paid is kept apart by holder or scope. So it cannot gain"
                + " or lose `rank`, and neither it nor its pool can gain `first`, `pool`, `grace` or"
                + " `expire`. Give it a new id, with `from`.")
            .formatted(achievement));
  }

  private int nextNumber() {
    if (numbersUsed == MOST_NUMBERS) {
      throw new RosterException(
          "This game's deploys have refolded %,d achievements in all, which is the most. Go on under a new `game`."
              .formatted(MOST_NUMBERS));
    }
    return ++numbersUsed;
  }
}
