package dev.laurel.cli.operate;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.formats.csv.PlayerTable;
import dev.laurel.log.command.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The holders and scopes that {@code grant}, {@code revoke} or {@code credit} is about. */
public final class TargetOptions {
  @Option(
      names = "--player",
      paramLabel = "ID",
      description = "One player; or give --file, or --owner alone.")
  private @Nullable String player;

  @Option(names = "--achievement", paramLabel = "ID", description = "Unless the file says which.")
  private @Nullable String achievement;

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
  public void check() {
    if (file.given() ? player != null : player == null && owner == null) {
      throw Failure.usage(
          "Give either --player, or --file with a table of players, or --owner alone.");
    }
    if (!file.given() && achievement == null) {
      throw Failure.usage("Say which achievement with --achievement.");
    }
  }

  /** What is meant for each, given its row if it has one. A target has no tier yet. */
  public <T> List<T> read(
      Terminal terminal, BiFunction<Target, PlayerTable.ListedPlayer, T> meaning) {
    if (file.given()) {
      return file.read(terminal, row -> meaning.apply(target(row), row));
    }
    var target = new Target(player, Objects.requireNonNull(achievement), null, scope, owner);
    return List.of(meaning.apply(target, PlayerTable.ListedPlayer.EMPTY));
  }

  @Nullable DateOrder dateOrder() {
    return file.dateOrder();
  }

  private Target target(PlayerTable.ListedPlayer row) {
    String id = either("achievement", row.achievement(), achievement);
    if (id == null) {
      throw Failure.usage("It names no achievement. Fill that column, or give --achievement.");
    }

    return new Target(
        row.player().isEmpty() ? null : row.player(),
        id,
        null,
        eitherList("scope", row.scope(), scope),
        either("owner", row.owner(), owner));
  }

  public static List<String> eitherList(String field, List<String> cell, List<String> option) {
    return Objects.requireNonNullElse(
        either(field, cell.isEmpty() ? null : cell, option.isEmpty() ? null : option), List.of());
  }

  /** A row's cell or else the option, which may not differ. */
  public static <T> @Nullable T either(String field, @Nullable T cell, @Nullable T option) {
    if (cell != null && option != null && !cell.equals(option)) {
      throw Failure.usage(
          "Its %s is `%s`, but --%s is `%s`.".formatted(field, cell, field, option));
    }
    return cell == null ? option : cell;
  }
}
