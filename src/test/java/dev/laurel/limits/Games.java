package dev.laurel.limits;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Games with the one event type {@code e}. */
final class Games {
  static final long NOW = 1_800_000_000_000L;

  private Games() {}

  static List<CatalogFile> file(String text) {
    return List.of(new CatalogFile("game.yaml", text));
  }

  static String yaml(String achievements) {
    return "game: g\nevents: {e: {n: int, text: string, texts: [string]}}\nachievements: {%s}\n"
        .formatted(achievements);
  }

  static Catalog of(String achievements) {
    return Catalog.load(file(yaml(achievements)));
  }

  /** The unlocks of one event. Any problem with it is a refusal. */
  static List<Unlock> play(String keys, long time, Map<String, ?> attributes) {
    return play(of("a: {event: e, " + keys + "}"), time, List.of(attributes));
  }

  static List<Unlock> play(Catalog catalog, Map<String, ?> attributes) {
    return play(catalog, NOW, List.of(attributes));
  }

  static List<Unlock> play(Catalog catalog, long time, List<? extends Map<String, ?>> events) {
    var problems = new ArrayList<Problem>();
    List<Unlock> unlocks = play(catalog, time, events, problems);
    Edge.refuseIf(!problems.isEmpty(), problems.stream().findFirst());
    return unlocks;
  }

  static List<Problem> problems(Catalog catalog, Map<String, ?> attributes) {
    var problems = new ArrayList<Problem>();
    play(catalog, NOW, List.of(attributes), problems);
    return problems;
  }

  private static List<Unlock> play(
      Catalog catalog, long time, List<? extends Map<String, ?>> events, List<Problem> problems) {
    var unlocks = new ArrayList<Unlock>();
    var outputs =
        new Outputs() {
          @Override
          public void unlock(Unlock unlock) {
            unlocks.add(unlock);
          }

          @Override
          public void notice(Notice notice) {}

          @Override
          public void problem(Event event, Problem problem) {
            problems.add(problem);
          }
        };
    var game = new Playthrough(catalog, outputs, NOW);
    for (int i = 0; i < events.size(); i++) {
      game.accept(new Event("e" + i, "ann", "e", time, Attributes.of(events.get(i))));
    }
    game.finish();
    return unlocks;
  }
}
