package dev.laurel.log.command;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.log.command.Command.Correct;
import dev.laurel.log.command.Command.Deploy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** All of a game's corrections, by player. It is filled once, and then safe for any thread. */
final class CorrectionIndex {
  // Each new command makes a new index, and parsing a catalog is slow. Keys go by identity.
  private static final Map<Deploy, Catalog> OUTLINES = new MapMaker().weakKeys().makeMap();
  private static final Map<Correct, Predicate<Event>> TESTS = new MapMaker().weakKeys().makeMap();

  private final Map<String, List<Correct>> byPlayer = new HashMap<>();
  private final Map<Integer, Deploy> deployAtVoid = new HashMap<>();
  private final Map<Integer, Integer> undoneAt = new HashMap<>();
  private int first = Integer.MAX_VALUE;
  private int latest = -1;

  void add(Correct command, Deploy inForce) {
    first = Math.min(first, command.sequence());
    latest = command.sequence();
    for (String player : command.players()) {
      byPlayer.computeIfAbsent(player, unused -> new ArrayList<>(1)).add(command);
    }
    if (command.kind() == Correct.Kind.VOID) {
      deployAtVoid.put(command.sequence(), inForce);
    } else if (command.kind() == Correct.Kind.UNVOID) {
      undoneAt.putIfAbsent(command.undoes(), command.sequence());
    }
  }

  Corrections asOf(int sequence) {
    return latest < 0 || sequence < first
        ? Corrections.NONE
        : new Corrections(this, Math.min(sequence, latest));
  }

  /** The number of the last correction, or -1. */
  int latest() {
    return latest;
  }

  List<Correct> of(String player) {
    return byPlayer.getOrDefault(player, List.of());
  }

  int undoneAt(Correct command) {
    return undoneAt.getOrDefault(command.sequence(), Integer.MAX_VALUE);
  }

  boolean matches(Correct command, Event event) {
    return TESTS.computeIfAbsent(command, this::compile).test(event);
  }

  private Predicate<Event> compile(Correct command) {
    Deploy deploy = requireNonNull(deployAtVoid.get(command.sequence()));
    return requireNonNull(command.filter())
        .compile(OUTLINES.computeIfAbsent(deploy, unused -> Catalog.outline(deploy.files())));
  }
}
