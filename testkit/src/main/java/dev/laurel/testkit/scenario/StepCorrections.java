package dev.laurel.testkit.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Credit;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.EventFilter;
import dev.laurel.log.command.Target;
import dev.laurel.log.command.Targets;
import dev.laurel.log.command.WrittenFilter;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns one scenario's correcting steps into commands. It is shown every step, in order. */
final class StepCorrections {
  /** Makes a step's command. */
  interface Maker {
    /** {@code ofStep} gives the command of an earlier step, by its number from 1. */
    Command after(Commands commands, IntFunction<Command> ofStep);
  }

  /**
   * A step's correction.
   *
   * @param players whom its expectations are about, unless they name another
   */
  record Correcting(List<String> players, Maker command) {}

  private static final List<String> KEYS =
      ScenarioGrammar.CORRECTIONS.stream().map(key -> key.name()).toList();
  private static final Author BY = Author.UNKNOWN;

  private final Catalog catalog;
  private final Errors errors;
  private final Set<String> seen = new LinkedHashSet<>();
  private final Set<String> banned = new HashSet<>();
  private final Set<String> merged = new HashSet<>();
  private final Set<Integer> voidSteps = new HashSet<>();

  StepCorrections(Catalog catalog, Errors errors) {
    this.catalog = catalog;
    this.errors = errors;
  }

  static boolean isIn(Mapping step) {
    return KEYS.stream().anyMatch(step::has);
  }

  /**
   * Null if the step corrects nothing, or is wrong.
   *
   * @param players those that it names, or else the usual one
   */
  @Nullable Correcting read(Mapping step, int number, List<String> players) {
    List<String> kinds = KEYS.stream().filter(step::has).toList();
    if (step.has("take_back") && !step.has("void") && !step.has("ban")) {
      errors.add(step.placeOf("take_back"), "`take_back` goes with `void` or `ban`.");
    }
    if (kinds.isEmpty()) {
      seen.addAll(step.has("event") ? players : List.of());
      return null;
    }
    String kind = kinds.get(kinds.size() - 1);
    if (kinds.size() > 1 || step.has("event")) {
      errors.add(
          step.placeOf(kind),
          "A step has one event or one correction. Give `%s` its own.".formatted(kind));
      return null;
    }
    try {
      requireUnmerged(players);
      return step.get(kind) == null ? null : read(kind, step, number, players);
    } catch (LaurelException wrong) {
      errors.add(step.placeOf(kind), wrong.getMessage());
      return null;
    }
  }

  private Correcting read(String kind, Mapping step, int number, List<String> players) {
    return switch (kind) {
      case "void" -> voiding(step, number, players);
      case "unvoid" -> unvoiding((int) step.whole(kind, 0), players);
      case "ban" -> banning(texts(step, kind), step.isTrue("take_back"));
      case "unban" -> unbanning(texts(step, kind));
      case "merge" -> merging(texts(step, kind), players);
      case "credit" -> crediting(step.mapping(kind), players);
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private Correcting voiding(Mapping step, int number, List<String> players) {
    voidSteps.add(number);
    Mapping given = step.mapping("void");
    EventFilter filter =
        new WrittenFilter(
                given.text("where"), texts(given, "type"), given.text("from"), given.text("until"))
            .check(catalog);
    List<String> named = List.copyOf(step.has("player") ? new LinkedHashSet<>(players) : seen);
    boolean takeBack = step.isTrue("take_back");
    return new Correcting(
        players, (commands, ofStep) -> commands.nextVoid(named, filter, takeBack, BY));
  }

  private Correcting unvoiding(int step, List<String> players) {
    if (!voidSteps.remove(step)) {
      throw LaurelException.invalid(
          "Step %d is no earlier `void`, or has been undone. Steps count from 1.".formatted(step));
    }
    return new Correcting(
        players,
        (commands, ofStep) -> commands.nextUnvoid((Command.Correct) ofStep.apply(step), BY));
  }

  private Correcting banning(List<String> players, boolean takeBack) {
    requireUnmerged(players);
    banned.addAll(players);
    return new Correcting(players, (commands, ofStep) -> commands.nextBan(players, takeBack, BY));
  }

  private Correcting unbanning(List<String> players) {
    for (String player : players) {
      if (!banned.remove(player)) {
        throw LaurelException.invalid("`%s` is not banned at this step.".formatted(player));
      }
    }
    return new Correcting(players, (commands, ofStep) -> commands.nextUnban(players, BY));
  }

  private Correcting merging(List<String> guests, List<String> players) {
    if (players.size() != 1) {
      throw LaurelException.invalid("A merge is into one `player`.");
    }
    requireUnmerged(guests);
    String main = players.get(0);
    for (String guest : guests) {
      if (guest.equals(main) || banned.contains(guest) || banned.contains(main)) {
        throw LaurelException.invalid("A merge needs two accounts, neither of them banned.");
      }
      merged.add(guest);
      seen.remove(guest);
    }
    seen.add(main);
    List<String> into = Collections.nCopies(guests.size(), main);
    return new Correcting(
        players, (commands, ofStep) -> Command.Merge.after(commands, guests, into, BY));
  }

  private Correcting crediting(Mapping given, List<String> players) {
    var credit =
        new Credit(
            requireNonNullElse(given.text("stat"), ""),
            requireNonNullElse(given.text("amount"), ""),
            texts(given, "value"));
    String id = requireNonNullElse(given.text("achievement"), "");
    List<String> scope = given.items("scope").stream().map(Node::text).toList();
    var known = new Targets(catalog);
    List<Amendment> credits =
        players.stream()
            .map(
                player ->
                    known.credit(new Target(player, id, null, scope, given.text("owner")), credit))
            .toList();
    return new Correcting(players, (commands, ofStep) -> commands.nextAmend(credits, BY, false));
  }

  private void requireUnmerged(List<String> players) {
    for (String player : players) {
      if (merged.contains(player)) {
        throw LaurelException.invalid(
            "`%s` has been merged by now. Name the main account.".formatted(player));
      }
    }
  }

  private static List<String> texts(Mapping map, String key) {
    return map.items(key).stream().map(Node::text).distinct().toList();
  }
}
