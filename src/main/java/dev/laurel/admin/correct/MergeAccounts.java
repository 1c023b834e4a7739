package dev.laurel.admin.correct;

import dev.laurel.admin.Correction;
import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.Targets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Merges guests into main accounts. A pair that is one account already is left out. */
public record MergeAccounts(List<Pair> pairs) implements Correction {
  /** One guest, and the account that it is to become part of. */
  public record Pair(String guest, String into) {
    public Pair {
      Targets.name("player", guest);
      Targets.name("into", into);
    }
  }

  @Override
  public String verb() {
    return "merge";
  }

  @Override
  public Stream<?> asked() {
    return pairs.stream().map(pair -> List.of(pair.guest(), pair.into()));
  }

  @Override
  public Checked check(Game game) {
    var into = new LinkedHashMap<String, String>();
    pairs.forEach(pair -> link(pair, into, game.commands()));
    if (into.isEmpty()) {
      throw LaurelException.refused(
          "Refused: %s merged already. `laurel status amendments` lists the merges."
              .formatted(pairs.size() == 1 ? "`" + pairs.get(0).guest() + "` is" : "they are all"));
    }
    List<String> guests = List.copyOf(into.keySet());
    List<String> mains = guests.stream().map(guest -> endOfChain(guest, into)).toList();
    List<String> all = Stream.concat(guests.stream(), mains.stream()).toList();
    NamedPlayers.requireRoomFor(all);
    return new Checked(
        all.stream().distinct().toList(),
        (commands, by) -> Command.Merge.after(commands, guests, mains, by));
  }

  private static void link(Pair pair, Map<String, String> into, Commands commands) {
    String guest = pair.guest();
    String current = endOfChain(commands.merges().accountOf(guest), into);
    String main = endOfChain(commands.merges().accountOf(pair.into()), into);
    if (main.equals(guest)) {
      throw refusal(
          pair, guest.equals(pair.into()) ? "they are the same" : "that would be a circle");
    }
    if (current.equals(main)) {
      return;
    }
    if (!current.equals(guest)) {
      throw refusal(
          pair, "it is part of `%s`. Merge that account, if you mean it".formatted(current));
    }
    for (String account : List.of(guest, main)) {
      if (commands.corrections().isBanned(account)) {
        throw refusal(pair, "`%s` is banned".formatted(account));
      }
    }
    into.put(guest, main);
  }

  /** It shortens the chain as it goes, so that a long one costs no more than its length. */
  private static String endOfChain(String player, Map<String, String> into) {
    var passed = new ArrayList<String>();
    String account = player;
    for (String next; (next = into.get(account)) != null; account = next) {
      passed.add(account);
    }
    for (String guest : passed) {
      into.put(guest, account);
    }
    return account;
  }

  private static LaurelException refusal(Pair pair, String why) {
    return LaurelException.refused(
        "Refused: `%s` cannot be merged into `%s`: %s. Nothing was done."
            .formatted(pair.guest(), pair.into(), why));
  }
}
