package dev.laurel.cli.operate;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Target;
import dev.laurel.admin.Targets;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.formats.csv.PlayerTable;
import dev.laurel.log.command.Author;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The unlocks that {@code grant} or {@code revoke} is about. */
final class TargetOptions {
  @Option(
      names = "--player",
      paramLabel = "ID",
      description = "One player; or give --file, or --owner alone.")
  private @Nullable String player;

  @Option(names = "--achievement", paramLabel = "ID", description = "Unless the file says which.")
  private @Nullable String achievement;

  @Option(names = "--tier", paramLabel = "N", description = "Its number, where there are several.")
  private @Nullable Integer tier;

  @Option(
      names = "--scope",
      paramLabel = "VALUE",
      description = "Once for each part of the scope: each `per`, then the period.")
  private List<String> scope = new ArrayList<>();

  @Option(
      names = "--owner",
      paramLabel = "ID",
      description = "For an achievement with `owner`. Without --player, the owner itself.")
  private @Nullable String owner;

  @Mixin private final PlayerFileOptions file = new PlayerFileOptions();

  /** What can be told without the game. */
  void check() {
    if (file.given() ? player != null : player == null && owner == null) {
      throw Failure.usage(
          "Give either --player, or --file with a table of players, or --owner alone.");
    }
    if (!file.given() && achievement == null) {
      throw Failure.usage("Say which achievement with --achievement.");
    }
  }

  List<Target> read(Terminal terminal, GameAdmin game, Author by) {
    if (!file.given()) {
      return List.of(new Target(player, Objects.requireNonNull(achievement), tier, scope, owner));
    }
    Targets targets = game.targets(by);
    return file.read(terminal, row -> targets.check(target(row)));
  }

  private Target target(PlayerTable.ListedPlayer row) {
    String id = either("achievement", row.achievement(), achievement);
    if (id == null) {
      throw Failure.usage("It names no achievement. Fill that column, or give --achievement.");
    }
    List<String> parts =
        either("scope", row.scope().isEmpty() ? null : row.scope(), scope.isEmpty() ? null : scope);
    return new Target(
        row.player().isEmpty() ? null : row.player(),
        id,
        either("tier", row.tier(), tier),
        parts == null ? List.of() : parts,
        either("owner", row.owner(), owner));
  }

  private static <T> @Nullable T either(String field, @Nullable T cell, @Nullable T option) {
    if (cell != null && option != null && !cell.equals(option)) {
      throw Failure.usage(
          "Its %s is `%s`, but --%s is `%s`.".formatted(field, cell, field, option));
    }
    return cell == null ? option : cell;
  }
}
