package dev.laurel.admin.correct;

import dev.laurel.admin.Correction;
import dev.laurel.engine.LaurelException;
import java.util.List;
import java.util.stream.Stream;

/** Lifts the bans of players. Those who are not banned are left out. */
public record Unban(List<String> players) implements Correction {
  @Override
  public String verb() {
    return "unban";
  }

  @Override
  public Stream<?> asked() {
    return players.stream();
  }

  @Override
  public Checked check(Game game) {
    List<String> named = NamedPlayers.check(players, game.commands());
    List<String> banned = named.stream().filter(game.commands().corrections()::isBanned).toList();
    if (banned.isEmpty()) {
      throw LaurelException.refused(
          "Refused: %s banned. `laurel status amendments` lists the bans."
              .formatted(named.size() == 1 ? "`" + named.get(0) + "` is not" : "none of them is"));
    }
    return new Checked(banned, (commands, by) -> commands.nextUnban(banned, by));
  }
}
