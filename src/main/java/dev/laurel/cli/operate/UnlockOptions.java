package dev.laurel.cli.operate;

import static dev.laurel.cli.operate.TargetOptions.either;

import dev.laurel.admin.GameAdmin;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.formats.csv.PlayerTable.ListedPlayer;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Target;
import dev.laurel.log.command.Targets;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The unlocks that {@code grant} or {@code revoke} is about. */
final class UnlockOptions {
  @Mixin private final TargetOptions targets = new TargetOptions();

  @Option(names = "--tier", paramLabel = "N", description = "Its number, where there are several.")
  private @Nullable Integer tier;

  /** What can be told without the game. */
  void check() {
    targets.check();
  }

  /** With no times, whatever a file says. */
  List<Target> read(Terminal terminal, GameAdmin game, Author by) {
    return read(terminal, game.targets(by), row -> null, null);
  }

  /** Each with the time of its row, or else this one. */
  List<Target> readDated(
      Terminal terminal,
      GameAdmin game,
      Author by,
      @Nullable String time,
      @Nullable DateOrder order) {
    return read(
        terminal,
        game.targets(by),
        row -> either("time", row.time(), time),
        order == null ? targets.dateOrder() : order);
  }

  private List<Target> read(
      Terminal terminal,
      Targets known,
      Function<ListedPlayer, @Nullable String> time,
      @Nullable DateOrder order) {
    return targets.read(
        terminal,
        (target, row) -> {
          Target asked = target.with(either("tier", row.tier(), tier), time.apply(row));
          Target checked = known.check(asked, order);
          // One that is named by options is the same request as over HTTP.
          return row.equals(ListedPlayer.EMPTY) && order == null ? asked : checked;
        });
  }
}
