package dev.laurel.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.catalog.Icon;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A team shooter played by dice. Like any game, it reports facts and knows of no achievement. */
public final class Arena {
  /** Something that happened to a player. */
  public record Fact(String player, String type, Map<String, ?> attributes) {}

  /** From the best shot to the worst. */
  public static final List<String> PLAYERS =
      List.of("ann", "bo", "cy", "di", "eve", "finn", "gus", "hana");

  private static final List<String> WEAPONS = List.of("rifle", "shotgun", "bow", "blade");
  private static final List<Double> RANGES = List.of(80.0, 15.0, 100.0, 2.0);
  private static final List<String> MAPS = List.of("harbor", "foundry", "glacier");
  private static final int KILLS_TO_WIN = 12;
  private static final int GUEST_SKILL = 4;

  private final Random dice;
  private int matches;

  public Arena(long seed) {
    this.dice = new Random(seed);
  }

  /** With its icons. */
  public static Catalog catalog() throws IOException {
    var files = new ArrayList<CatalogFile>();
    files.add(new CatalogFile("catalog.yaml", new String(resource("catalog.yaml"), UTF_8)));
    for (Achievement achievement : Catalog.load(files).achievements()) {
      String icon = requireNonNull(achievement.display().icon());
      files.add(Icon.file(icon, resource(icon)));
    }
    return Catalog.load(files);
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream file = requireNonNull(Arena.class.getResourceAsStream(name), name)) {
      return file.readAllBytes();
    }
  }

  /** All that happens in the next match, in order. */
  public List<Fact> nextMatch() {
    var facts = new ArrayList<Fact>();
    if (matches == 0) {
      PLAYERS.forEach(player -> facts.add(new Fact(player, "login", Map.of())));
    }
    facts.addAll(match(PLAYERS));
    return facts;
  }

  /** The same for a match between these players, who need not be its regulars. */
  List<Fact> match(List<String> players) {
    var facts = new ArrayList<Fact>();
    String map = MAPS.get(matches % MAPS.size());
    String match = "m" + ++matches;
    var lobby = new ArrayList<>(players);
    Collections.shuffle(lobby, dice);
    List<String> red = lobby.subList(0, lobby.size() / 2);
    List<String> blue = lobby.subList(lobby.size() / 2, lobby.size());

    int redKills = 0;
    int blueKills = 0;
    while (Math.max(redKills, blueKills) < KILLS_TO_WIN) {
      String one = red.get(dice.nextInt(red.size()));
      String other = blue.get(dice.nextInt(blue.size()));
      if (dice.nextInt(skill(one) + skill(other)) < skill(one)) {
        redKills++;
        facts.addAll(kill(match, one, other));
      } else {
        blueKills++;
        facts.addAll(kill(match, other, one));
      }
    }
    List<String> winners = redKills > blueKills ? red : blue;
    for (String player : lobby) {
      boolean won = winners.contains(player);
      facts.add(new Fact(player, "match_ended", Map.of("match", match, "map", map, "won", won)));
    }
    return facts;
  }

  private List<Fact> kill(String match, String killer, String victim) {
    int weapon = dice.nextInt(WEAPONS.size());
    Map<String, ?> shot =
        Map.of(
            "match",
            match,
            "victim",
            victim,
            "weapon",
            WEAPONS.get(weapon),
            "headshot",
            dice.nextInt(3) == 0,
            "distance",
            Math.rint(dice.nextDouble() * RANGES.get(weapon)));
    return List.of(
        new Fact(killer, "kill", shot),
        new Fact(victim, "died", Map.of("match", match)),
        new Fact(killer, "looted", Map.of("match", match, "gems", 1 + dice.nextInt(12))));
  }

  private static int skill(String player) {
    int rank = PLAYERS.indexOf(player);
    return rank < 0 ? GUEST_SKILL : 2 + PLAYERS.size() - rank;
  }
}
