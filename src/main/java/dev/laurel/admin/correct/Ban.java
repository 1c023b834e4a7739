package dev.laurel.admin.correct;

import dev.laurel.admin.Correction;
import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Corrections;
import java.util.List;
import java.util.stream.Stream;

/** Bans players. Those who are banned already are left out, unless it is to take back. */
public record Ban(List<String> players, boolean takeBack) implements Correction {
  @Override
  public String verb() {
    return "ban";
  }

  @Override
  public Stream<?> asked() {
    return Stream.of(players, takeBack);
  }

  @Override
  public Checked check(Game game) {
    Corrections made = game.commands().corrections();
    List<String> named = NamedPlayers.check(players, game.commands());
    List<String> banned = named.stream().filter(one -> takeBack || !made.isBanned(one)).toList();
    if (banned.isEmpty()) {
      throw LaurelException.refused(
          "Refused: %s banned already. To withdraw what was paid as well, add --take-back."
              .formatted(named.size() == 1 ? "`" + named.get(0) + "` is" : "they are all"));
    }
    return new Checked(banned, (commands, by) -> commands.nextBan(banned, takeBack, by));
  }
}
