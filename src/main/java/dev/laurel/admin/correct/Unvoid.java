package dev.laurel.admin.correct;

import dev.laurel.admin.Correction;
import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command;
import java.util.List;
import java.util.stream.Stream;

/** Undoes the void that is the command with this number. */
public record Unvoid(int command) implements Correction {
  @Override
  public String verb() {
    return "unvoid";
  }

  @Override
  public Stream<?> asked() {
    return Stream.of(command);
  }

  @Override
  public Checked check(Game game) {
    List<Command> all = game.commands().all();
    Command named = command >= 0 && command < all.size() ? all.get(command) : null;
    if (!(named instanceof Command.Correct undone) || undone.kind() != Command.Correct.Kind.VOID) {
      throw LaurelException.invalid(
          "Command %d is no void. `laurel status amendments` lists the voids with their numbers."
              .formatted(command));
    }
    if (!game.commands().corrections().isInForce(undone)) {
      throw LaurelException.refused("Refused: void %d has been undone already.".formatted(command));
    }
    return new Checked(
        NamedPlayers.check(undone.players(), game.commands()),
        (commands, by) -> commands.nextUnvoid(undone, by));
  }
}
