package dev.laurel.demo;

import dev.laurel.demo.Arena.Fact;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The arena open to all: several matches at once, of its regulars and of guests who seldom come.
 */
public final class Crowd implements Iterator<Fact> {
  private static final int MATCHES_AT_ONCE = 3;
  private static final int FACTS_TO_A_SLIP = 500;
  private static final List<String> GUESTS =
      handles(
          List.of("swift", "quiet", "lucky", "rusty", "neon", "wild", "tiny", "grim", "sly", "icy"),
          List.of("otter", "comet", "badger", "falcon", "pixel", "moth", "yak", "fern", "lynx"));

  private final Arena arena;
  private final Random dice;
  private final Deque<Iterator<Fact>> inPlay = new ArrayDeque<>();
  private long matchesLeft;
  private long facts;

  public Crowd(long seed, long matches) {
    this.arena = new Arena(seed);
    this.dice = new Random(seed);
    this.matchesLeft = matches;
  }

  @Override
  public boolean hasNext() {
    return matchesLeft > 0 || !inPlay.isEmpty();
  }

  @Override
  public Fact next() {
    // As a game server with a bug does, so that there are rejects to look at.
    if (++facts % FACTS_TO_A_SLIP == FACTS_TO_A_SLIP / 10) {
      return new Fact(anyone(), "looted", Map.of("gems", "a handful"));
    }
    if (matchesLeft > 0 && inPlay.size() < MATCHES_AT_ONCE) {
      matchesLeft--;
      inPlay.add(arena.match(lobby()).iterator());
    }
    Iterator<Fact> match = inPlay.remove();
    Fact fact = match.next();
    if (match.hasNext()) {
      inPlay.add(match);
    }
    return fact;
  }

  private List<String> lobby() {
    var lobby = new LinkedHashSet<String>();
    while (lobby.size() < Arena.PLAYERS.size()) {
      lobby.add(anyone());
    }
    return List.copyOf(lobby);
  }

  private String anyone() {
    List<String> among = dice.nextBoolean() ? Arena.PLAYERS : GUESTS;
    return among.get((int) (among.size() * Math.pow(dice.nextDouble(), 2)));
  }

  private static List<String> handles(List<String> firsts, List<String> lasts) {
    var handles = new ArrayList<String>();
    // The two lengths have no common factor, so every pair comes once.
    for (int i = 0; i < firsts.size() * lasts.size(); i++) {
      handles.add(firsts.get(i % firsts.size()) + "-" + lasts.get(i % lasts.size()));
    }
    return List.copyOf(handles);
  }
}
