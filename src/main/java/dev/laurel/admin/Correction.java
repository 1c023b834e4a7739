package dev.laurel.admin;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.interpreter.LoggedEvents;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A request to change which events count, and for whom. {@link GameAdmin} previews and stores every
 * kind alike.
 */
public interface Correction {
  /**
   * The game that it is checked against.
   *
   * @param catalog the one in force. It may lack its plugins, so it is not for folding
   * @param events opens the whole log
   */
  record Game(
      Commands commands,
      Catalog catalog,
      Supplier<LoggedEvents> events,
      ProgressListener progress) {}

  /**
   * A correction that can be carried out.
   *
   * @param players all whose state it changes
   * @param command makes the command that follows some others
   */
  record Checked(List<String> players, BiFunction<Commands, Author, Command.Authored> command) {}

  /** One that is stored as amendments, in as many commands as they take. It refolds nothing. */
  interface Amending extends Correction {
    Stream<Amendment> amendments(Catalog catalog);

    boolean alreadyPaid();

    @Override
    default Checked check(Game game) {
      List<Amendment> all =
          amendments(game.catalog())
              .flatMap(
                  one -> Amender.ofAccount(one, game.commands().merges(), game.commands().size()))
              .distinct()
              .toList();
      Amender.refuseGrantsToBanned(all, game.commands().corrections());
      return new Checked(
          all.stream().map(Amendment::player).distinct().toList(),
          (commands, by) -> commands.nextAmend(all, by, alreadyPaid()));
    }
  }

  /** The command line's name for it. */
  String verb();

  /** What was asked, as texts, numbers and lists of them. Their digest is stored. */
  Stream<?> asked();

  /**
   * It is asked for the preview, and again before each try at storing.
   *
   * @throws dev.laurel.engine.LaurelException if it is wrong, or does not fit the game
   */
  Checked check(Game game);
}
