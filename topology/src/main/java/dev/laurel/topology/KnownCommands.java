package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogException;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Pointer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The commands as this instance knows them, and their catalogs. Shared by its tasks. */
final class KnownCommands {
  private final Supplier<List<Command>> log;
  private final Catalog given;
  private final Map<String, CustomMeasure> plugins;
  private final Map<Integer, Catalog> catalogs = new ConcurrentHashMap<>();
  private volatile List<Command> commands = List.of();

  /**
   * Starts knowing none.
   *
   * @param log reads the commands to their end
   * @param given a catalog that is loaded already, and most likely the stored one
   */
  KnownCommands(Supplier<List<Command>> log, Catalog given, Map<String, CustomMeasure> plugins) {
    this.log = log;
    this.given = given;
    this.plugins = plugins;
  }

  synchronized List<Command> refresh() {
    commands = log.get();
    return commands;
  }

  Command latest() {
    List<Command> known = commands;
    return known.get(known.size() - 1);
  }

  /** Whether a command stands behind this pointer. Says no only after reading to the end. */
  boolean vouchesFor(Pointer pointer) {
    List<Command> known = upTo(pointer.sequence());
    return pointer.sequence() >= 0
        && pointer.sequence() < known.size()
        && known.get((int) pointer.sequence()).pointer().equals(pointer);
  }

  Catalog catalog(int sequence) {
    List<Command> known = upTo(sequence);
    if (sequence >= known.size()) {
      throw PipelineException.failure(
          "The players' state rests on command %d, which %s.commands has lost."
              .formatted(sequence, given.game()));
    }
    return catalogs.computeIfAbsent(sequence, unused -> load(known.get(sequence)));
  }

  private List<Command> upTo(long sequence) {
    List<Command> known = commands;
    return sequence < known.size() ? known : refresh();
  }

  private Catalog load(Command command) {
    try {
      return command.holds(given.files()) ? given : Catalog.load(command.files(), plugins);
    } catch (CatalogException unfit) {
      throw PipelineException.refusal(
          "The catalog stored for %s as %s does not load here: %s"
              .formatted(
                  given.game(),
                  command,
                  String.valueOf(unfit.getMessage()).lines().findFirst().orElse("")));
    }
  }
}
