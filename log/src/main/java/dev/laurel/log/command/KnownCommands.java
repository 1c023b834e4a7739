package dev.laurel.log.command;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogException;
import dev.laurel.engine.measure.CustomMeasure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The commands as this instance knows them, and their catalogs. Shared by its tasks. */
public final class KnownCommands {
  private static final int CATALOGS_KEPT = 4;

  private final Supplier<Commands> log;
  private final Catalog given;
  private final Map<String, CustomMeasure> plugins;
  private final Map<Integer, Catalog> catalogs = new ConcurrentHashMap<>();
  private final DeployedDeals deals = new DeployedDeals();
  private volatile Commands commands = new Commands(List.of());

  /**
   * Starts knowing none.
   *
   * @param log reads the commands to their end
   * @param given a catalog that is loaded already, and most likely the stored one
   */
  public KnownCommands(Supplier<Commands> log, Catalog given, Map<String, CustomMeasure> plugins) {
    this.log = log;
    this.given = given;
    this.plugins = plugins;
  }

  public synchronized Commands refresh() {
    commands = log.get();
    return commands;
  }

  /** For a rehearsal that tries another command in this one's place. */
  public void forgetCatalogOf(int sequence) {
    catalogs.remove(sequence);
  }

  public Encodings encodings() {
    return commands.encodings();
  }

  public SetAsides setAsides() {
    return commands.setAsides();
  }

  public Command latest() {
    return commands.latest();
  }

  /** The latest catalog that is known. */
  public Command.Deploy deploy() {
    return commands.deploy();
  }

  /** The catalog in force after the latest command that is known. */
  public Catalog catalog() {
    return loaded(deploy());
  }

  /** The catalog in force once this command has been applied. */
  public Catalog catalog(int sequence) {
    Commands known = upTo(sequence);
    if (sequence >= known.size()) {
      throw LaurelException.failed(
          "The players' state rests on command %d, which %s.commands has lost."
              .formatted(sequence, given.game()));
    }
    return loaded(known.deployAt(sequence));
  }

  private Catalog loaded(Command.Deploy deploy) {
    Catalog kept = catalogs.get(deploy.sequence());
    if (kept != null) {
      return kept;
    }
    // A task that is further behind loads its own again.
    catalogs
        .keySet()
        .removeIf(earlier -> catalogs.size() >= CATALOGS_KEPT && earlier < deploy.sequence());
    return catalogs.computeIfAbsent(
        deploy.sequence(), unused -> deals.attach(load(deploy), deploy, commands));
  }

  /** A deploy's number among the deploys is its catalog version. */
  public Catalog catalogVersion(int catalogVersion) {
    Commands known = catalogVersion < commands.deploys().size() ? commands : refresh();
    return loaded(known.deploys().get(catalogVersion));
  }

  /** Whether any catalog so far has had an ordered achievement. */
  public boolean everOrdered() {
    return deploy().layout().bindings().values().stream()
        .anyMatch(binding -> !binding.route().contest().isEmpty());
  }

  /** Leaves this command out only after reading to the end. */
  public Commands upTo(long sequence) {
    Commands known = commands;
    return sequence < known.size() ? known : refresh();
  }

  private Catalog load(Command.Deploy command) {
    try {
      return command.holds(given.files()) ? given.bound(command.layout()) : command.load(plugins);
    } catch (CatalogException unfit) {
      throw LaurelException.refused(
          "The catalog stored for %s as %s does not load here: %s"
              .formatted(
                  given.game(),
                  command,
                  String.valueOf(unfit.getMessage()).lines().findFirst().orElse("")));
    }
  }
}
